package org.slurmcompat.it.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.slurmcompat.matrix.Release.V20_11;
import static org.slurmcompat.matrix.Release.V24_11;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.slurmcompat.codecs.layout.Direction;
import org.slurmcompat.codecs.layout.LayoutError;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.codecs.plan.Plan;
import org.slurmcompat.matrix.Release;

/** The layout language, from its text to compiled plans. */
final class LayoutsTarget implements Target {
  private static final Pattern RECORD = Pattern.compile("(?m)^record (\\w+)");
  private static final Pattern BLOCK_START = Pattern.compile("(?m)(?=^(record|table) )");
  private static final int SEED_BLOCKS = 3;

  /** A few neighbouring blocks each, which is enough for one to name another. */
  @Override
  public List<byte[]> seeds() throws IOException {
    List<byte[]> seeds = new ArrayList<>();
    for (Path file : Target.files("codecs/src/main/resources", ".layout")) {
      List<String> blocks = BLOCK_START.splitAsStream(Files.readString(file)).toList();
      for (int i = 0; i < blocks.size(); i += SEED_BLOCKS) {
        seeds.add(
            String.join("", blocks.subList(i, Math.min(i + SEED_BLOCKS, blocks.size())))
                .getBytes(UTF_8));
      }
    }
    return seeds;
  }

  @Override
  public void run(byte[] input) {
    String text = new String(input, UTF_8);
    Layouts layouts;
    try {
      layouts = new Layouts(Map.of("fuzz.layout", text));
    } catch (LayoutError refused) {
      return;
    }
    for (MatchResult record : RECORD.matcher(text).results().toList()) {
      compile(layouts, record.group(1), Direction.request(Release.newest(), Release.oldest()));
      compile(layouts, record.group(1), Direction.reply(V20_11, V24_11));
    }
  }

  private static void compile(Layouts layouts, String name, Direction direction) {
    try {
      Plan.of(
          layouts,
          layouts.record(name, direction.from()),
          layouts.record(name, direction.to()),
          direction);
    } catch (LayoutError refused) {
      Target.require(refused.getMessage() != null, "an error has a cause");
    }
  }
}
