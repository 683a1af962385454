// Prints the steps a second of a one-node loop in LangGraph.js, each on disk before the next.
// Usage: node langgraph.cjs FILE STEPS, with NODE_PATH naming the node_modules that has it.
const { Annotation, END, START, StateGraph } = require("@langchain/langgraph");
const { SqliteSaver } = require("@langchain/langgraph-checkpoint-sqlite");

async function main(file, steps) {
  const checkpointer = SqliteSaver.fromConnString(file);
  const graph = new StateGraph(Annotation.Root({ left: Annotation() }))
    .addNode("step", (state) => ({ left: state.left - 1 }))
    .addEdge(START, "step")
    .addConditionalEdges("step", (state) => (state.left > 0 ? "step" : END))
    .compile({ checkpointer });
  const run = (thread_id) =>
    graph.invoke(
      { left: steps },
      { configurable: { thread_id }, recursionLimit: steps + 10, durability: "sync" },
    );

  await run("warm-up");
  checkpointer.db.pragma("synchronous = FULL");
  const start = performance.now();
  const { left } = await run("timed");
  const seconds = (performance.now() - start) / 1000;
  if (left !== 0 || checkpointer.db.pragma("journal_mode", { simple: true }) !== "wal")
    throw new Error("it did not run as intended");
  console.log(steps / seconds);
}

main(process.argv[2], Number(process.argv[3]));
