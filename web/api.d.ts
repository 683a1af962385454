// What src/inspect answers. Times are milliseconds since the run began; a place is "file:line".

interface Status {
  title: string;
  mode: "serve" | "run" | "replay" | "cluster";
  state: "running" | "paused" | "ended";
  version: string; // Changes whenever any other answer may have.
  step: number;
  first: number;
  last: number;
  time: number;
  takes_input: boolean;
  is_idle: boolean;
  has_annotated_plans: boolean;
  trouble: string; // Why a search was given up, if one was.
  next?: { agent: string; intention: number }; // Whose step it is, while paused.
  breakpoints: Breakpoint[];
}

interface Breakpoint {
  kind: "line" | "goal" | "belief" | "annotation";
  target: string;
  is_hit?: boolean;
}

interface Page<Item> {
  items: Item[];
  offset: number;
  limit: number;
  has_more: boolean;
  total: number; // With those that the search leaves out.
}

interface AgentSummary {
  name: string;
  is_artifact: boolean;
  intentions: number;
}

interface AgentProfile {
  source?: string;
  files: string[];
  accepts: { beliefs: string[]; goals: string[] };
}

interface Approval {
  agent: string;
  id: number;
  action: string;
}

interface Belief {
  term: string;
  subject: string; // What to ask about.
  kind: "plain" | "declared" | "shared" | "derived" | "stale" | "rule";
  source: string;
  since?: number;
}

interface Desire {
  goal: string;
  status: string;
  reason: string;
  priority: number;
  utility?: number;
  at: string;
}

// How a plan of a desire with `choose_by experience` has done.
interface Lesson {
  desire: string;
  plan: string;
  where: string; // Empty if it holds everywhere.
  record: string;
  at: string;
}

type Desires = Page<Desire> & { learned?: Lesson[] };

interface Frame {
  goal: string;
  is_event: boolean;
  at?: string;
  code?: string;
  variables: [name: string, value: string][];
}

// An intention, a desire, or an intention with the desire that it pursues.
interface GraphNode {
  key: string;
  desire?: Desire;
  id?: number;
  state?: "running" | "waiting" | "suspended";
  purpose?: string;
  waits?: string; // "for ..." or "until ...".
  frames?: Frame[]; // Outermost first.
  hidden_frames?: number;
}

interface GraphEdge {
  from: string;
  to: string;
  kind: "waits" | "inhibits";
}

interface Graph extends Page<GraphNode> {
  edges: GraphEdge[];
}

// An entry of the trace, or a line that was printed (`kind` is "output" or "problem").
interface Entry {
  step: number;
  time: number;
  agent: string;
  kind: string;
  to: string;
  subject: string;
  reason: string;
  at?: string;
  intention?: string;
  performative?: string;
  peer?: string;
}

interface Entries {
  entries: Entry[];
  is_whole: boolean;
}

interface Note {
  text: string;
  at?: string;
  source?: string;
  literal?: string;
  truth?: string;
  entry?: { step?: number; agent: string; kind: string; subject: string };
  notes: Note[];
}

interface Explanation {
  text: string;
  answers: (Note & { kind: string; state: string })[];
  left_out: number;
  now: { subject: string; reason: string }[];
  whole_trace: boolean;
}

interface SourceText {
  file: string;
  first: number;
  total: number;
  lines: string[];
}

interface Grid {
  grid?: {
    owner: string; // An agent, or empty for the environment.
    width: number;
    height: number;
    items: { x: number; y: number; kind: string; label: string; about?: string }[];
    is_whole: boolean;
  };
}
