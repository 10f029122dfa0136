package org.slurmcompat.it.abi;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The same change must be found in every form that debug data takes. */
class DebugDataIT {
  private static final String DIFF = "abi diff ./old/libt.so ./new/libt.so";

  private Workshop shop;

  @BeforeEach
  void writeSources(@TempDir Path directory) throws IOException {
    shop = new Workshop(directory);
    shop.write(
        "t.c",
        """
        enum state { PENDING = -1, RUNNING = 200 + NEW };
        struct job {
          unsigned held : 1, tries : 3 + NEW, requeued : 1;
          enum state state;
          struct job *next;
          char name[3][4];
          double cost, limit;
        };
        int submit(struct job *job) { return job->held; }
        int resubmit(struct job *job) { return submit(job) + 1; }
        struct job *current;
        """);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "lib $L -gdwarf-2 -gstrict-dwarf $C",
        "lib $L -gdwarf-4 $C",
        "lib $L -gdwarf-5 -O2 $C",
        "lib $L -gdwarf-5 -gdwarf64 $C",
        "lib $L -g -O2 -flto $C",
        "lib $L -gdwarf-4 -fdebug-types-section $C",
        "lib $L -gdwarf-5 -fdebug-types-section $C",
        "lib $L -g -gz=zlib $C",
        "lib $L -g $C; objcopy --compress-debug-sections=zlib-gnu $L",
        "lib $L -g $C; objcopy --compress-debug-sections=zstd $L",
        "lib $L -g $C; detach $L.debug",
        "lib $L -g -Wl,--build-id=none $C; mkdir $S/.debug; detach $S/.debug/libt.debug",
        "lib $L -g $C; cp $L $L.twin; dwz -r -m $S/common.debug $L $L.twin",
        "lib $L -g $C; cp $L $L.twin; dwz -5 -r -m $S/common.debug $L $L.twin",
      })
  void findsTheChange(String recipe) throws Exception {
    build(recipe);

    assertFindsTheChange(shop.check(DIFF));
    assertThat(shop.check("abi diff ./old/libt.so ./old/libt.so").json().get("findings")).isEmpty();
  }

  @Test
  void findsDebugDataByBuildIdInAGivenDirectory() throws Exception {
    build(
        """
        lib $L -g -Wl,--build-id=0xab0${N}cdef $C
        mkdir -p debug/.build-id/ab
        objcopy --only-keep-debug $L debug/.build-id/ab/0${N}cdef.debug; strip $L
        """);

    assertThat(shop.check(DIFF).errors()).isEmpty();
    assertFindsTheChange(shop.check(DIFF + " --debug-dir ./debug"));
  }

  @Test
  void oneSourceIsTheSameInDwarf4And5() throws Exception {
    shop.sh("lib old/libt.so -gdwarf-4 -DNEW=0 <t.c; lib new/libt.so -gdwarf-5 -O2 -DNEW=0 <t.c");

    assertThat(shop.check(DIFF + " --require-debug").json().get("findings")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "lib $L $C",
        "lib $L -g1 $C",
        "lib $L -g -gsplit-dwarf $C",
        "lib $L -g $C; detach $L.debug; cp old/libt.so.debug stale; mv stale $L.debug",
      })
  void saysWhatItCouldNotSee(String recipe) throws Exception {
    build(recipe);

    assertThat(shop.check(DIFF).unseen()).singleElement().asString().contains("no debug data");
    assertThat(shop.refusal(DIFF + " --require-debug")).contains("struct layouts");
  }

  @Test
  void aBaselineStandsForEitherSide() throws Exception {
    build("lib $L -g $C");
    shop.compat("abi dump ./old/libt.so -o ./old.json");
    shop.write("new.json", shop.compat("abi dump ./new/libt.so").out().replace("\n", "\r\n"));

    assertFindsTheChange(shop.check("abi diff ./old.json ./new/libt.so"));
    assertFindsTheChange(shop.check("abi diff ./old/libt.so ./new.json"));
    assertFindsTheChange(shop.check("abi diff ./old.json ./new.json"));
  }

  private void build(String recipe) throws Exception {
    shop.sh(
        """
        detach() { objcopy --only-keep-debug $L $1; strip $L; objcopy --add-gnu-debuglink=$1 $L; }
        N=0
        for S in old new; do
          L=$S/libt.so C="-DNEW=$N t.c"
          %s
          N=1
        done
        """
            .formatted(recipe));
  }

  private static void assertFindsTheChange(Outcome outcome) {
    assertThat(outcome.errors()).containsExactly("abi.layout struct job", "abi.enum enum state");
    assertThat(outcome.field("abi.layout struct job", "message"))
        .isEqualTo("tries: width 3 -> 4 bits; requeued moved from bit 4 to bit 5");
    assertThat(outcome.field("abi.enum enum state", "message")).isEqualTo("RUNNING 200 -> 201");
    assertThat(outcome.unseen()).isEmpty();
  }
}
