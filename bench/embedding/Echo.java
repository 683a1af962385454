import jason.asSyntax.ASSyntax;
import jason.asSyntax.NumberTerm;
import jason.asSyntax.Structure;
import jason.environment.Environment;

/** The same as round_trip.cpp. */
public class Echo extends Environment {
    private int trips;
    private long began;

    public Echo() {
        super(1);  // One thread carries out the actions.
    }

    @Override
    public void init(String[] arguments) {
        trips = Integer.parseInt(arguments[0]);
        show(1);
    }

    @Override
    public boolean executeAction(String agent, Structure action) {
        int trip;
        try {
            trip = (int) ((NumberTerm) action.getTerm(0)).solve();
        } catch (Exception error) {
            return false;
        }
        if (trip == trips) began = System.nanoTime();
        if (trip < 2 * trips) {
            show(trip + 1);
        } else {
            System.out.println("seconds " + (System.nanoTime() - began) / 1e9);
            addPercept(ASSyntax.createLiteral("done"));
        }
        return true;
    }

    private void show(int trip) {
        clearPercepts();
        addPercept(ASSyntax.createLiteral("tick", ASSyntax.createNumber(trip)));
    }
}
