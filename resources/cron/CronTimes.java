import java.text.ParseException;
import java.time.ZoneId;
import java.util.Date;
import java.util.TimeZone;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.quartz.CronExpression;

/**
 * Takes COUNT GAP_MS, then EXPRESSION ZONE AFTER_MS for each schedule. Prints a line for each: "times:" and its next
 * times in milliseconds since the epoch, or "fault:" and a reason.
 */
public final class CronTimes {
    /** Quartz never returns from some expressions that it accepts, such as day L-30W in February. */
    private static final int PATIENCE_SECONDS = 5;

    private CronTimes() {}

    public static void main(String[] arguments) throws InterruptedException {
        int count = Integer.parseInt(arguments[0]);
        long gapMs = Long.parseLong(arguments[1]);
        for (int index = 2; index < arguments.length; index += 3) {
            String expression = arguments[index];
            String zone = arguments[index + 1];
            long afterMs = Long.parseLong(arguments[index + 2]);
            System.out.println(answer(new FutureTask<>(() -> times(expression, zone, afterMs, count, gapMs))));
        }
    }

    private static String answer(FutureTask<String> work) throws InterruptedException {
        Thread thread = new Thread(work);
        thread.setDaemon(true);
        thread.start();
        try {
            return "times:" + work.get(PATIENCE_SECONDS, TimeUnit.SECONDS);
        } catch (ExecutionException failure) {
            return "fault:" + String.valueOf(failure.getCause().getMessage()).replace('\n', ' ');
        } catch (TimeoutException late) {
            return "fault:It found no answer in " + PATIENCE_SECONDS + " seconds.";
        }
    }

    private static String times(String expression, String zone, long afterMs, int count, long gapMs)
            throws ParseException {
        CronExpression cron = new CronExpression(expression);
        // Given text, TimeZone would take whatever it does not know for GMT.
        cron.setTimeZone(TimeZone.getTimeZone(ZoneId.of(zone, ZoneId.SHORT_IDS).normalized()));
        StringBuilder times = new StringBuilder();
        Date next = cron.getTimeAfter(new Date(afterMs));
        for (int found = 0; found < count && next != null; found++) {
            times.append(' ').append(next.getTime());
            next = cron.getTimeAfter(new Date(next.getTime() + gapMs - 1));
        }
        return times.toString();
    }
}
