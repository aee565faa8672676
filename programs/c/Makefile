# make NAME.elf builds NAME.c with the runtime. It needs Debian's gcc-mipsel-linux-gnu.
# From another folder:  make -f PATH/TO/THIS/Makefile NAME.elf
RUNTIME := $(dir $(lastword $(MAKEFILE_LIST)))
CC = mipsel-linux-gnu-gcc
CFLAGS = -g -O2 -Wall -Wextra
TARGET = -march=mips32 -mfp32 -mno-abicalls -fno-pic -ffreestanding -fno-math-errno -nostdlib -static

primes.elf:

%.elf: %.c $(RUNTIME)start.S $(RUNTIME)mipsoc.c $(RUNTIME)mipsoc.h
	$(CC) $(TARGET) $(CFLAGS) -I$(RUNTIME) -o $@ $(RUNTIME)start.S $(RUNTIME)mipsoc.c $<
