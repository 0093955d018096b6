/* Makes a newer x86-64 CPU look like one that has AVX2 and nothing later, to every library in a process:

       cc -O2 -shared -fPIC benchmarks/only_avx2.c -o /tmp/only_avx2.so
       LD_PRELOAD=/tmp/only_avx2.so python benchmarks/vectors.py BOOK.pdf

   Libraries choose their kernels by the CPUID instruction, and some have no setting to overrule it. Linux can make
   that instruction fault (`cpuid_fault` in /proc/cpuinfo), and the handler answers with the later features cleared. */

#define _GNU_SOURCE
#include <asm/prctl.h>
#include <cpuid.h>
#include <err.h>
#include <signal.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

static void answer(int number, siginfo_t *info, void *context) {
    greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
    unsigned leaf = registers[REG_RAX], subleaf = registers[REG_RCX], a, b, c, d;
    if (*(unsigned short *)registers[REG_RIP] != 0xA20F) { /* not CPUID, so a real crash */
        signal(number, SIG_DFL);
        return;
    }
    syscall(SYS_arch_prctl, ARCH_SET_CPUID, 1);
    __cpuid_count(leaf, subleaf, a, b, c, d);
    syscall(SYS_arch_prctl, ARCH_SET_CPUID, 0);
    if (leaf == 7 && subleaf == 0) { /* AVX-512 and AMX */
        b &= ~0xDC230000;
        c &= ~0x00005842;
        d &= ~0x03C0010C;
    } else if (leaf == 7) { /* VNNI, bfloat16 and AVX10 */
        a = b = c = d = 0;
    }
    registers[REG_RAX] = a, registers[REG_RBX] = b, registers[REG_RCX] = c, registers[REG_RDX] = d;
    registers[REG_RIP] += 2;
}

__attribute__((constructor)) static void start(void) {
    sigaction(SIGSEGV, &(struct sigaction){.sa_sigaction = answer, .sa_flags = SA_SIGINFO}, NULL);
    if (syscall(SYS_arch_prctl, ARCH_SET_CPUID, 0)) err(1, "CPUID cannot be made to fault");
}
