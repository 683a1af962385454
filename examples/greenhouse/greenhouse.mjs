// An environment is any program that reads requests on its standard input, and writes answers on
// its standard output, one JSON object on each line. Log with console.error.
import { createInterface } from "node:readline";

const HOUR = 3_600_000;
const greenhouse = { hour: 8, can: 8, beds: [] };

function percepts() {
  const { hour, can, beds } = greenhouse;
  return [
    `hour(${hour})`,
    `can(${can})`,
    ...beds.map((percent, bed) => ({ name: "moisture", arguments: [bed + 1, percent] })),
    ...(hour >= 18 ? ["dusk"] : []),
  ];
}

const actions = {
  water(bed) {
    if (greenhouse.can < 4) throw new Error("the can is empty");
    greenhouse.can -= 4;
    greenhouse.beds[bed - 1] += 45;
    return { takes: 60_000 };
  },
  refill() {
    greenhouse.can = 8;
    return { takes: 300_000 };
  },
  // In Jason this would be a Java internal action. The result binds the agent's variable.
  "weather.forecast": () => ({ result: { name: "weather.forecast", arguments: ["sunny"] } }),
};

const requests = {
  start({ arguments: [beds] }) {
    greenhouse.beds = Array.from({ length: beds }, () => 50);
    return { after: HOUR };
  },
  timer() {
    greenhouse.hour += 1;
    greenhouse.beds = greenhouse.beds.map((percent, bed) => Math.max(0, percent - 4 - 3 * bed));
    return { after: HOUR };
  },
  action(request) {
    if (!Object.hasOwn(actions, request.name)) throw new Error(`there is no ${request.text}`);
    return actions[request.name](...request.arguments);
  },
};

function answerTo(request) {
  try {
    return { ...requests[request.type]?.(request), set: percepts() };
  } catch (error) {
    return { ok: false, message: error.message };
  }
}

createInterface({ input: process.stdin }).on("line", (line) => {
  const request = JSON.parse(line);
  if (request.type !== "stop") console.log(JSON.stringify({ id: request.id, ...answerTo(request) }));
});
