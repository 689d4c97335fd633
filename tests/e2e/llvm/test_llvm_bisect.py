"""`bisect` on a miscompile of LLVM 14, through make."""

from workspace import Workspace


def test_the_pass_run_and_function_are_found_and_outputs_restored(tmp_path):
    user = Workspace(tmp_path, "llvm/cases/bitcast-drops-constant-lane")
    user.write("main.c", """
        typedef short lanes __attribute__((vector_size(8)));
        lanes pack(unsigned short top);
        int main(void) { return pack(5)[2] != 77; }
        """)
    user.write("Makefile", "CC=clang-14 -O2\nprogram: main.o pack.o\n\tcc -o $@ $^\n"
               "pack.bc: in.ll\n\topt-14 -O2 $< -o $@\npack.o: pack.bc\n\tclang-14 -w -c $<\n")
    before = set(tmp_path.iterdir())
    (cure,) = user.json("bisect", "--test", "./program", after=("--", "make"))
    assert (cure["author"]["name"], cure["func"].split("#")[0]) == ("InstCombinePass", "pack")
    assert cure["builds"] < 20
    assert user.json("show", cure["commit"])[0]["pass"] == "InstCombinePass"
    assert set(tmp_path.iterdir()) == before | {user.store}
    user.run("make")
    user.run("./program", status=1)
