-- For wrk: posts a random latency for one of 1,000 services. With "keys", each post has its own.
local keyed, sent = false, 0

function init(args)
  keyed = args[1] == "keys"
end

function request()
  sent = sent + 1
  if keyed then wrk.headers["Idempotency-Key"] = "post-" .. sent end
  local body = '{"term": "latency(s%d, %d)"}'
  return wrk.format("POST", nil, nil, body:format(math.random(1000), math.random(1000)))
end
