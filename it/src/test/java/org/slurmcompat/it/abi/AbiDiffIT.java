package org.slurmcompat.it.abi;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Symbol versions, consumers and private types. Where it can, the real loader is the judge. */
class AbiDiffIT {
  private static final String DIFF = "abi diff ./old/libt.so ./new/libt.so";

  private Workshop shop;

  @BeforeEach
  void open(@TempDir Path directory) {
    shop = new Workshop(directory);
  }

  @Test
  void aConsumerIsJudgedAsTheLoaderJudgesIt() throws Exception {
    shop.sh(
        """
        lib old/libt.so <<<'int kept(void) { return 0; } int gone(void) { return 0; } int level;'
        lib new/libt.so <<<'int kept(void) { return 0; }'
        program safe old/libt.so <<<'int kept(void); int main(void) { return kept(); }'
        program calls old/libt.so <<<'int gone(void); int main(void) { return gone(); }'
        program reads old/libt.so <<<'extern int level; int main(void) { return level; }'
        program asks old/libt.so <<<'int gone(void) __attribute__((weak));
          int main(void) { return gone ? gone() : 0; }'
        """);

    assertThat(under("safe")).isEmpty();
    assertThat(under("asks")).isEmpty();
    assertThat(under("calls")).containsExactly("abi.function-removed gone");
    assertThat(under("reads")).containsExactly("abi.variable-removed level");
  }

  @Test
  void symbolVersionsAreJudgedAsTheLoaderJudgesThem() throws Exception {
    shop.sh(
        """
        echo 'V1 { f; }; V2 { g; };' >old.map
        echo 'V1 { f; }; V3 { global: f; g; local: *; };' >new.map
        lib old/libt.so -g -Wl,--version-script=old.map <<<'
          int f(int a) { return a; } int g(void) { return 0; }'
        lib new/libt.so -g -Wl,--version-script=new.map <<<'
          __attribute__((symver("f@V1"))) int f1(int a) { return a; }
          __attribute__((symver("f@@V3"))) int f3(long a, long b) { return a + b; }
          int g(void) { return 0; }'
        program old_f old/libt.so <<<'int f(int); int main(void) { return f(0); }'
        program old_g old/libt.so <<<'int g(void); int main(void) { return g(); }'
        """);

    assertThat(under("old_f")).isEmpty();
    assertThat(under("old_g"))
        .containsExactly("abi.version-removed V2", "abi.function-removed g@V2");
    assertThat(shop.check(DIFF).field("abi.function-removed g@V2", "message")).contains("g@V3");
  }

  @Test
  void aChangedStructCountsOnlyForThoseWhoReachIt() throws Exception {
    shop.sh(
        """
        for side in old:int new:long; do
          lib ${side%:*}/libt.so -g <<<"struct job { ${side#*:} id; };
            int show(struct job *j) { return !j; } int ping(void) { return 0; }"
        done
        program pings old/libt.so <<<'int ping(void); int main(void) { return ping(); }'
        lib plugin.so <<<'int show(void *); int init(void) { return show(0); }'
        """);

    assertThat(shop.check(DIFF + " --used-by ./pings").errors()).isEmpty();
    Outcome plugin = shop.check(DIFF + " --used-by ./plugin.so");
    assertThat(plugin.field("abi.layout struct job", "chain")).isEqualTo("show > struct job");
  }

  @Test
  void aHandleMayChangeButAPublicStructMayNot() throws Exception {
    shop.write("include/t.h", "typedef struct list list_t; struct job { T id; };");
    shop.write("private.h", "struct node { T value; };");
    shop.write(
        "t.c",
        """
        #include "include/t.h"
        #include "private.h"
        struct list { T count; };
        int add(list_t *list, struct job *job, struct node *node) { return 0; }
        """);
    shop.sh("lib old/libt.so -g -DT=int t.c; lib new/libt.so -g -DT=long t.c");

    assertThat(shop.check(DIFF).errors())
        .containsExactly("abi.layout struct job", "abi.layout struct node");
    Outcome withHeaders = shop.check(DIFF + " --headers ./include");
    assertThat(withHeaders.errors()).containsExactly("abi.layout struct job");
    assertThat(withHeaders.findings("note"))
        .containsExactly("abi.private-type struct list", "abi.private-type struct node");
  }

  @Test
  void sonameArchitectureAndKindAreBreaks() throws Exception {
    shop.sh(
        """
        lib libt.so.1 <<<'int level;'
        lib libt.so.2 <<<'int level;'
        lib call/libt.so.1 <<<'int level(void) { return 0; }'
        echo 'int level;' | gcc -m32 -fPIC -c -o narrow.o -x c -
        ld -m elf_i386 -shared -soname libt.so.1 -o narrow.so narrow.o
        """);

    assertThat(shop.check("abi diff ./libt.so.1 ./libt.so.2").errors())
        .containsExactly("abi.soname libt.so.1");
    assertThat(shop.check("abi diff ./libt.so.1 ./call/libt.so.1").errors())
        .containsExactly("abi.symbol-kind level");
    assertThat(shop.check("abi diff ./libt.so.1 ./narrow.so").errors())
        .containsExactly("abi.architecture libt.so.1");
  }

  @Test
  void whatCannotBeCheckedExitsWithTheCause() throws Exception {
    shop.sh(
        """
        lib libt.so <<<'int f(void) { return 0; }'
        lib empty.so <<<''
        program stranger <<<'int main(void) { return 0; }'
        head -c 3000 libt.so >cut.so
        echo words >notes.txt
        """);

    assertThat(shop.refusal("abi diff ./libt.so ./cut.so")).contains("cut.so is truncated");
    assertThat(shop.refusal("abi diff ./absent ./libt.so")).contains("absent: no such file");
    assertThat(shop.refusal("abi diff ./notes.txt ./libt.so")).contains("neither an ELF file");
    assertThat(shop.refusal("abi diff ./empty.so ./libt.so")).contains("nothing to compare");
    assertThat(shop.refusal("abi diff ./libt.so ./libt.so --used-by ./stranger"))
        .contains("stranger does not use libt.so");
    assertThat(shop.refusal("abi dump ./libt.so -o ./libt.so")).contains("would overwrite");
  }

  /** The errors under one program, which must start on the new library exactly if there is none. */
  private List<String> under(String program) throws Exception {
    List<String> errors = shop.check(DIFF + " --used-by ./" + program).errors();
    shop.sh("LD_LIBRARY_PATH=old ./" + program);
    assertThat(shop.run("LD_LIBRARY_PATH=new ./" + program).exit() == 0)
        .as(program)
        .isEqualTo(errors.isEmpty());
    return errors;
  }
}
