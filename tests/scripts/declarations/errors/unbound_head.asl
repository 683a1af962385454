derive alarm(Service) when latency(Servce, Ms) & Ms > 500.
// expect-error: 1:14: error: Service is not bound by 'when'
// expect-error: did you mean 'Servce'?
// expect-status: 2
