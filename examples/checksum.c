// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Plain C as a kernel: a table of callbacks, and one function that is given a
// string, the stack and the host's buffer.

typedef unsigned (*Mixer)(unsigned, unsigned);

static unsigned add(unsigned Sum, unsigned Byte) { return Sum + Byte; }
static unsigned roll(unsigned Sum, unsigned Byte) { return Sum * 31 + Byte; }

static const Mixer Mixers[] = {add, roll};

static unsigned checksum(const void *Data, unsigned Size, Mixer Mix,
                         unsigned *BytesSeen) {
  unsigned Sum = 0;
  for (const unsigned char *Byte = Data; Size--; ++Byte, ++*BytesSeen)
    Sum = Mix(Sum, *Byte);
  return Sum;
}

__attribute__((device_kernel)) void k(const unsigned *In, unsigned *Out) {
  unsigned Own = In[1] + 1, BytesSeen = 0;
  Mixer Mix = Mixers[In[0] % 2];
  Out[0] = checksum("ab", 2, Mix, &BytesSeen);
  Out[1] = checksum(&Own, 1, Mix, &BytesSeen);
  Out[2] = checksum(In + 1, 1, Mix, &BytesSeen);
  Out[3] = BytesSeen;
}
