import io.github.agentsoz.jill.Main;
import io.github.agentsoz.jill.config.Config;
import io.github.agentsoz.jill.lang.Agent;
import io.github.agentsoz.jill.lang.AgentInfo;
import io.github.agentsoz.jill.lang.Goal;
import io.github.agentsoz.jill.lang.GoalInfo;
import io.github.agentsoz.jill.lang.Plan;
import io.github.agentsoz.jill.lang.PlanStep;
import io.github.agentsoz.jill.util.ArgumentsLoader;
import java.io.PrintStream;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;

/** bench/ring and bench/spawn. Agents keep what they know in fields, which beats Jill's store. */
public final class OnJill {
  private static int agents;
  private static int hops;
  private static long start;

  /** Takes "ring THREADS AGENTS HOPS" or "spawn THREADS AGENTS". */
  public static void main(String[] args) {
    boolean isRing = args[0].equals("ring");
    agents = Integer.parseInt(args[2]);
    hops = isRing ? Integer.parseInt(args[3]) : 0;
    ArgumentsLoader.parse(new String[] {"--config", String.format(
        "{numThreads: %s, agents: [{classname: '%s', count: %d}]}",
        args[1], (isRing ? Node.class : Worker.class).getName(), agents)});
    Config config = ArgumentsLoader.getConfig();
    Main.init(config);
    Main.start(config);
  }

  /** The clock starts with the first agent, which leaves out the JVM's start-up and Jill's. */
  private abstract static class Timed extends Agent {
    Timed(String name) {
      super(name);
      if (start == 0) start = System.nanoTime();
    }
  }

  private static void finishWith(String result) {
    double seconds = (System.nanoTime() - start) / 1e9;
    System.out.println(result + "\nseconds " + seconds);
    System.exit(0);
  }

  /** A plan that always applies, and has one step. */
  private abstract static class OneStep extends Plan {
    OneStep(Agent agent, Goal goal, String name) {
      super(agent, goal, name);
      body = new PlanStep[] {this::act};
    }

    abstract void act();

    @Override
    public boolean context() {
      return true;
    }

    @Override
    public void setPlanVariables(Map<String, Object> variables) {}
  }

  @AgentInfo(hasGoals = {"OnJill$Token"})
  public static class Node extends Timed {
    public Node(String name) {
      super(name);
    }

    @Override
    public void start(PrintStream writer, String[] params) {
      if (getId() == 0) post(new Token(hops, 1));
    }
  }

  @GoalInfo(hasPlans = {"OnJill$Pass"})
  public static class Token extends Goal {
    final int left;
    final int hash;

    Token(int left, int hash) {
      super("token");
      this.left = left;
      this.hash = hash;
    }
  }

  public static class Pass extends OneStep {
    public Pass(Agent agent, Goal goal, String name) {
      super(agent, goal, name);
    }

    @Override
    void act() {
      Token token = (Token) getGoal();
      int number = getAgent().getId() + 1;
      if (token.left == 0) finishWith("hash " + token.hash + " at node" + number);
      getAgent().send(number % agents, new Token(token.left - 1, (token.hash * 31 + number) % 1000003));
    }
  }

  @AgentInfo(hasGoals = {"OnJill$Work"})
  public static class Worker extends Timed {
    public Worker(String name) {
      super(name);
    }

    @Override
    public void start(PrintStream writer, String[] params) {
      post(new Work());
    }
  }

  @GoalInfo(hasPlans = {"OnJill$Hash"})
  public static class Work extends Goal {
    Work() {
      super("work");
    }
  }

  public static class Hash extends OneStep {
    // Shared counters stand in for the reports, since a Jill agent holds at most 255 intentions.
    private static final AtomicLong sum = new AtomicLong();
    private static final AtomicLong reports = new AtomicLong();

    public Hash(Agent agent, Goal goal, String name) {
      super(agent, goal, name);
    }

    @Override
    void act() {
      int hash = getAgent().getId() + 1;
      for (int i = 10; i > 0; i--) hash = (hash * 31 + i) % 1000003;
      sum.addAndGet(hash);
      if (reports.incrementAndGet() == agents) {
        finishWith("workers " + agents + " sum " + sum.get() % 1000003);
      }
    }
  }
}
