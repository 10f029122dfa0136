package org.slurmcompat.matrix.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.rules.Finding;
import org.slurmcompat.matrix.rules.Severity;

class ScriptCheckTest {
  @Test
  void dosLineBreaksCountEvenIfSbatchWouldSkipTheDirectives() {
    String script = "#!/bin/sh\r\nset -e\r\n#SBATCH -n1\r\n";

    assertThat(ScriptCheck.check("job.sh", script, Release.V24_11).orElseThrow().findings())
        .map(finding -> finding.rule().id())
        .containsExactly("script.format");
  }

  @ParameterizedTest
  @CsvSource({
    "--gpus-per-task=1, --gpus-per-task",
    "--gpus-per-task=1 -n2, ''",
    "--mem-per-gpu=8G, --mem-per-gpu",
    "--mem-per-gpu=8G --gres=gpu:a100:1, ''",
    "--gpus=a100:2 --gres=gpu:1, --gres",
    "--gpus=4 --gpus-per-node=2 -N3, --gpus",
    "--gpus=4 --gpus-per-node=2 -N2, ''",
    "--gpus-per-task=1 --clusters=far, ''"
  })
  void sbatchAddsUpGpusFrom2108(String options, String key) {
    String script = "#!/bin/sh\n#SBATCH " + options + "\nhostname\n";

    assertThat(ScriptCheck.check("job.sh", script, Release.V24_11).orElseThrow().findings())
        .map(finding -> finding.rule().id() + " " + finding.key())
        .isEqualTo(key.isEmpty() ? List.of() : List.of("script.gpus " + key));
    assertThat(ScriptCheck.check("job.sh", script, Release.V20_11).orElseThrow().findings())
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '~',
      textBlock =
          """
          ~#SBATCH --get-user-env=L~              => 25.05 => a value for sbatch --get-user-env was removed in 25.05
          ~#SBATCH -J x --workdir /w --segment=2~ => 23.11 => sbatch --workdir was removed in 19.05 or before; sbatch --segment came in 24.05, after 23.11
          ~#SBATCH --export-file=f~               => 23.11 => sbatch --export-file is missing from 23.11, and back in 24.05
          ~#SBATCH --res=r~                       => 25.11 => sbatch --res can mean --reservation or --resources or --resv-ports in 25.11
          ~#SBATCH --container-image=u~           => 24.11 => sbatch --container-image is not an option of Slurm's own
          id="$(/usr/bin/sbatch --power=x j.sh)"  => 24.05 => sbatch --power was removed in 24.05
          if ! sudo -E -u bob srun --uid 3 id     => 23.02 => srun --uid was removed in 23.02
          cd /w && A=1 srun -n2 -l --overlap a    => 20.02 => srun --overlap came in 20.11, after 20.02
          squeue -h --only-job-state | wc -l      => 20.11 => squeue --only-job-state came in 23.11, after 20.11
          sacct -X -S now-2days                   => 20.02 => sacct time now-N came in 20.11, after 20.02
          sacct -nojobid,allocgres%20             => 20.11 => sacct field allocgres was removed in 20.11
          ~#SBATCH --time=5 minutes or so~        => 24.11 => "minutes" in a directive is neither an option nor a value
          ~#SBATCH --mem=1.5G --partiton=a~       => 24.11 => sbatch --mem=1.5G is not a valid value; sbatch --partiton is not an option of Slurm's own
          ~#SBATCH --mem=4GiB~                    => 20.11 => sbatch --mem=4GiB was removed in 20.11
          ~#SBATCH -c2 --cpus-per-gpu 2~          => 23.11 => sbatch --cpus-per-gpu excludes --cpus-per-task from 23.11
          ~#SBATCH -J my\\ job~                   => 23.11 => "job" in a directive is neither an option nor a value
          ~#SBATCH -J bob's~                      => 24.11 => a directive has a quote that is not closed; sbatch -J lacks its value
          ~#SBATCH -t $LIMIT~                     => 24.11 => sbatch --time=$LIMIT is not a valid value
          squeue -uOlaf -O jobid:9,SelectJobInfo  => 23.02 => squeue field SelectJobInfo was removed in 23.02
          sacct --format=jobi,ResvCP              => 23.02 => sacct field ResvCP was removed in 23.02
          sacctmgr show assoc Format=user,lft     => 23.11 => sacctmgr field lft was removed in 23.11
          scontrol -o show frontend 2>&1          => 25.05 => scontrol show frontend was removed in 25.05
          smap                                    => 20.02 => smap was removed in 20.02
          squeue --json=v0.0.39                   => 24.11 => squeue --json=v0.0.39 was removed in 24.11
          """)
  void findsWhatTheReleaseRejects(String line, String release, String messages) {
    assertThat(check("#!/bin/sh\n" + line, release))
        .map(Finding::message)
        .containsExactly(messages.split("; "));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "#SBATCH --get-user-env # --share",
        "#SBATCH --comment='--share it' --job-name --share",
        "#SBATCH --ntasks-per-no=2 --cluster=a",
        "##SBATCH --share\nsrun a",
        "srun -n 2 ./program --workdir=/w",
        "echo 'a; srun --share'; srun a # ; srun --share",
        "#SBATCH --time={{ hours }}:00:00 {% if big %} --mem=1G {% endif %}",
        "#SBATCH -J my\\ job\n#SBATCH --mem=1\n#SBATCH hetjob\n#SBATCH --mem-per-cpu=1",
        "N=0; read N; srun -n $N $PROGRAM --share; srun -t $(limit) >--share a",
        "cat <<EOF\nsbatch --share is gone, isn't it\nEOF\nsbatch <<EOF\n#!/bin/sh\n#SBATCH -t $T\nEOF",
        "sbatch --wrap='tool --share'"
      })
  void leavesAloneWhatIsNotSlurmsToRead(String text) {
    assertThat(check("#!/bin/sh\n" + text, "26.05")).isEmpty();
  }

  @Test
  void countsLinesAcrossContinuationsAndCrLf() {
    String script =
        "#!/bin/sh\r\n\r\n#SBATCH --share\r\nsrun -n1 \\\r\n  --share a\r\nsrun --share a";
    assertThat(check(script, "24.11")).map(f -> f.line().getAsInt()).containsExactly(1, 3, 5, 6);
  }

  @Test
  void aDirectiveAfterACommandOnlyWarnsUnlessANewScriptStarts() {
    String script = "date\n#SBATCH --share\ncat <<EOF\n#!/bin/sh\n#SBATCH --share\nEOF";
    assertThat(check(script, "24.11"))
        .map(Finding::severity)
        .containsExactly(Severity.WARNING, Severity.ERROR);
  }

  @Test
  void otherTextIsNoScript() {
    assertThat(ScriptCheck.check("f", "#!/bin/sh\necho sbatch\n", Release.V24_11)).isEmpty();
  }

  @Test
  void anyTextEnds() {
    Random random = new Random(1);
    String[] pieces = {
      "srun ",
      "sacct ",
      "#SBATCH ",
      "$(",
      ")",
      "`",
      "\"",
      "'",
      "\\",
      "\n",
      " -",
      "-",
      "o",
      "=",
      "<<A",
      "[",
      "]",
      "{",
      "}",
      ",",
      ":",
      "+",
      "qw(",
      "x",
      "."
    };
    StringBuilder text = new StringBuilder("$(".repeat(100_000) + "\n");
    random.ints(50_000, 0, pieces.length).forEach(index -> text.append(pieces[index]));
    assertThat(ScriptCheck.check("f", "#SBATCH -N1\n" + text, Release.V24_11)).isPresent();
    for (Language language : Language.values()) {
      assertThatCode(() -> ScriptCheck.check("f", text.toString(), language, Release.V24_11))
          .doesNotThrowAnyException();
    }
  }

  private static List<Finding> check(String text, String release) {
    return ScriptCheck.check("job.sh", text, Release.parse(release)).orElseThrow().findings();
  }
}
