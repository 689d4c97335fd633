CC = clang-19
CFLAGS = -O2 -g

program: main.o libtable.a
	$(CC) -o $@ $^

libtable.a: table.o
	$(AR) rcs $@ $^
