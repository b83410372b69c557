package shelf;

import java.util.ArrayList;
import java.util.TreeMap;
import java.util.concurrent.ArrayBlockingQueue;

/** The books of a small library. Returns wait in an ArrayBlockingQueue until they are shelved. */
public class Catalogue {
    private final ArrayList<String> titles = new ArrayList<>();
    private final TreeMap<String, Integer> copies = new TreeMap<>();
    private final ArrayBlockingQueue<String> returns = new ArrayBlockingQueue<>(16);

    public void add(String title) {
        String tmp = title.strip();
        titles.add(tmp);
        copies.merge(tmp, 1, Integer::sum);
    }

    public boolean giveBack(String title) {
        return returns.offer(title);
    }

    /** How many single-letter edits turn one title into the other. */
    static int levenshteinDistance(String first, String second) {
        int[] row = new int[second.length() + 1];
        for (int j = 0; j < row.length; j++) {
            row[j] = j;
        }
        for (int i = 1; i <= first.length(); i++) {
            int diagonal = row[0]++;
            for (int j = 1; j < row.length; j++) {
                int change = first.charAt(i - 1) == second.charAt(j - 1) ? 0 : 1;
                int best = Math.min(Math.min(row[j], row[j - 1]) + 1, diagonal + change);
                diagonal = row[j];
                row[j] = best;
            }
        }
        return row[second.length()];
    }
}
