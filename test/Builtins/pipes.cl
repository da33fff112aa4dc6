// Pipe functions are keywords to clang, so its header does not declare them.
// RUN: %opencl -cl-std=CL2.0
// RUN: %write(%t.bc) | FileCheck %s
// RUN: %read(--spirv-target-env=CL2.0) | FileCheck %s --check-prefix=BACK
// RUN: llvm-spirv -r --spirv-target-env=SPV-IR %t.spv -o %t.friendly.bc
// RUN: %write(%t.friendly.bc) | FileCheck %s

kernel void k(read_only pipe int in, write_only pipe int out, global int *p) {
  // CHECK: {{ }}ReadPipe
  // BACK: call {{.*}}@__read_pipe_2({{.*}}, i32 4, i32 4)
  read_pipe(in, p);
  // CHECK: GroupReserveWritePipePackets
  // BACK: call {{.*}}@__work_group_reserve_write_pipe(
  reserve_id_t id = work_group_reserve_write_pipe(out, 2);
  // CHECK: ReservedWritePipe
  // BACK: call {{.*}}@__write_pipe_4(
  write_pipe(out, id, 1, p);
  // CHECK: GroupCommitWritePipe
  // BACK: call {{.*}}@__work_group_commit_write_pipe(
  work_group_commit_write_pipe(out, id);
  // CHECK: GetNumPipePackets
  // BACK: call {{.*}}@__get_pipe_num_packets_wo(
  *p = get_pipe_num_packets(out);
}
