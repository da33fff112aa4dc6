; ModuleID = '<stdin>'
source_filename = "steps.45ea08169aefc371-cgu.0"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "spirv64"

@vtable.0 = private unnamed_addr constant <{ [24 x i8], ptr }> <{ [24 x i8] c"\00\00\00\00\00\00\00\00\04\00\00\00\00\00\00\00\04\00\00\00\00\00\00\00", ptr @"_ZN44_$LT$steps..Total$u20$as$u20$steps..Step$GT$5apply17h795958e4467bfccbE" }>, align 8
@vtable.1 = private unnamed_addr constant <{ [24 x i8], ptr }> <{ [24 x i8] c"\00\00\00\00\00\00\00\00\18\00\00\00\00\00\00\00\08\00\00\00\00\00\00\00", ptr @"_ZN43_$LT$steps..Rule$u20$as$u20$steps..Step$GT$5apply17h478b5ac994949051E" }>, align 8
@alloc_db8557263c90fcbc814e69026fb0a88e = private unnamed_addr constant [24 x i8] c"\0A\00\00\00\14\00\00\00\1E\00\00\00(\00\00\002\00\00\00<\00\00\00", align 4

; Function Attrs: alwaysinline mustprogress nofree norecurse nosync nounwind nonlazybind optsize willreturn memory(none) uwtable
define internal noundef range(i32 0, 33) i32 @_RNvMs6_NtCsgEmfK2I1SDS_4core3numm10count_ones(i32 noundef %self) unnamed_addr #0 {
start:
  %0 = tail call range(i32 0, 33) i32 @llvm.ctpop.i32(i32 %self)
  ret i32 %0
}

; Function Attrs: alwaysinline mustprogress nofree norecurse nosync nounwind nonlazybind optsize willreturn memory(none) uwtable
define internal noundef i32 @_RNvMs6_NtCsgEmfK2I1SDS_4core3numm12reverse_bits(i32 noundef %self) unnamed_addr #0 {
start:
  %0 = tail call i32 @llvm.bitreverse.i32(i32 %self)
  ret i32 %0
}

; Function Attrs: nounwind nonlazybind optsize uwtable
define internal { i32, i32 } @"_ZN43_$LT$steps..Rule$u20$as$u20$steps..Step$GT$5apply17h478b5ac994949051E"(ptr noalias noundef readonly align 8 captures(none) dereferenceable(24) %self, i32 noundef %x) unnamed_addr #1 {
start:
  %0 = load i32, ptr %self, align 8, !range !3, !noundef !4
  switch i32 %0, label %default.unreachable4 [
    i32 0, label %bb4
    i32 1, label %bb3
    i32 2, label %bb2
  ]

default.unreachable4:                             ; preds = %start
  unreachable

bb4:                                              ; preds = %start
  %1 = getelementptr inbounds nuw i8, ptr %self, i64 4
  %_5 = load i32, ptr %1, align 4, !noundef !4
  %2 = icmp eq i32 %_5, 0
  br i1 %2, label %_RNvMs6_NtCsgEmfK2I1SDS_4core3numm11checked_div.exit, label %bb4.i, !prof !5

bb4.i:                                            ; preds = %bb4
  %_4.i = udiv i32 %x, %_5
  br label %_RNvMs6_NtCsgEmfK2I1SDS_4core3numm11checked_div.exit

_RNvMs6_NtCsgEmfK2I1SDS_4core3numm11checked_div.exit: ; preds = %bb4.i, %bb4
  %_0.sroa.3.0.i = phi i32 [ %_4.i, %bb4.i ], [ undef, %bb4 ]
  %_0.sroa.0.0.i = phi i32 [ 1, %bb4.i ], [ 0, %bb4 ]
  %3 = insertvalue { i32, i32 } poison, i32 %_0.sroa.0.0.i, 0
  br label %bb9

bb3:                                              ; preds = %start
  %4 = getelementptr inbounds nuw i8, ptr %self, i64 16
  %_12.1 = load i64, ptr %4, align 8, !noundef !4
  %_8 = zext i32 %x to i64
  %_3.i.i.not = icmp samesign ugt i64 %_12.1, %_8
  br i1 %_3.i.i.not, label %bb3.i, label %"_ZN4core6option19Option$LT$$RF$T$GT$6copied17h560f7768df318215E.exit"

bb3.i:                                            ; preds = %bb3
  %5 = getelementptr inbounds nuw i8, ptr %self, i64 8
  %_12.0 = load ptr, ptr %5, align 8, !nonnull !4, !align !6, !noundef !4
  %_5.i.i = getelementptr inbounds nuw i32, ptr %_12.0, i64 %_8
  %v.i = load i32, ptr %_5.i.i, align 4, !alias.scope !7, !noundef !4
  br label %"_ZN4core6option19Option$LT$$RF$T$GT$6copied17h560f7768df318215E.exit"

"_ZN4core6option19Option$LT$$RF$T$GT$6copied17h560f7768df318215E.exit": ; preds = %bb3.i, %bb3
  %_0.sroa.0.0.i2 = phi i32 [ 1, %bb3.i ], [ 0, %bb3 ]
  %_0.sroa.3.0.i3 = phi i32 [ %v.i, %bb3.i ], [ undef, %bb3 ]
  %6 = insertvalue { i32, i32 } poison, i32 %_0.sroa.0.0.i2, 0
  br label %bb9

bb2:                                              ; preds = %start
  %7 = getelementptr inbounds nuw i8, ptr %self, i64 8
  %_11 = load ptr, ptr %7, align 8, !nonnull !4, !noundef !4
  %_10 = tail call noundef i32 %_11(i32 noundef %x) #8
  br label %bb9

bb9:                                              ; preds = %bb2, %"_ZN4core6option19Option$LT$$RF$T$GT$6copied17h560f7768df318215E.exit", %_RNvMs6_NtCsgEmfK2I1SDS_4core3numm11checked_div.exit
  %.pn = phi { i32, i32 } [ %3, %_RNvMs6_NtCsgEmfK2I1SDS_4core3numm11checked_div.exit ], [ %6, %"_ZN4core6option19Option$LT$$RF$T$GT$6copied17h560f7768df318215E.exit" ], [ { i32 1, i32 poison }, %bb2 ]
  %_0.sroa.3.0.i.pn = phi i32 [ %_0.sroa.3.0.i, %_RNvMs6_NtCsgEmfK2I1SDS_4core3numm11checked_div.exit ], [ %_0.sroa.3.0.i3, %"_ZN4core6option19Option$LT$$RF$T$GT$6copied17h560f7768df318215E.exit" ], [ %_10, %bb2 ]
  %.merged = insertvalue { i32, i32 } %.pn, i32 %_0.sroa.3.0.i.pn, 1
  ret { i32, i32 } %.merged
}

; Function Attrs: mustprogress nofree norecurse nosync nounwind nonlazybind optsize willreturn memory(argmem: readwrite) uwtable
define internal { i32, i32 } @"_ZN44_$LT$steps..Total$u20$as$u20$steps..Step$GT$5apply17h795958e4467bfccbE"(ptr noalias noundef align 4 captures(none) dereferenceable(4) %self, i32 noundef %x) unnamed_addr #2 {
start:
  %_5 = load i32, ptr %self, align 4, !noundef !4
  %_4.0.i = add i32 %_5, %x
  %_4.1.i = icmp ult i32 %_4.0.i, %_5
  br i1 %_4.1.i, label %bb7, label %bb4

bb4:                                              ; preds = %start
  store i32 %_4.0.i, ptr %self, align 4
  br label %bb7

bb7:                                              ; preds = %bb4, %start
  %_0.sroa.0.0 = phi i32 [ 1, %bb4 ], [ 0, %start ]
  %0 = insertvalue { i32, i32 } poison, i32 %_0.sroa.0.0, 0
  %1 = insertvalue { i32, i32 } %0, i32 %_4.0.i, 1
  ret { i32, i32 } %1
}

; Function Attrs: noinline nounwind nonlazybind optsize uwtable
define internal fastcc noundef i32 @_ZN5steps4fold17h33a04dad158d33b2E(ptr noundef nonnull align 1 %step.0, ptr noalias noundef readonly align 8 captures(none) dereferenceable(32) %step.1, ptr noalias noundef nonnull readonly align 4 captures(none) %words.0) unnamed_addr #3 personality ptr @rust_eh_personality {
bb5.i.i:
  tail call void @llvm.experimental.noalias.scope.decl(metadata !10)
  %0 = getelementptr inbounds nuw i8, ptr %step.1, i64 24
  %1 = load ptr, ptr %0, align 8, !invariant.load !4, !alias.scope !10, !noalias !13, !nonnull !4
  br label %bb8.i.i

bb8.i.i:                                          ; preds = %bb8.i.i, %bb5.i.i
  %i.sroa.0.0.i.i = phi i64 [ 0, %bb5.i.i ], [ %_27.i.i, %bb8.i.i ]
  %acc.sroa.0.0.i.i = phi i32 [ 0, %bb5.i.i ], [ %_0.sroa.0.0.i.i.i, %bb8.i.i ]
  %_45.i.i = getelementptr inbounds nuw i32, ptr %words.0, i64 %i.sroa.0.0.i.i
  tail call void @llvm.experimental.noalias.scope.decl(metadata !22)
  tail call void @llvm.experimental.noalias.scope.decl(metadata !23)
  %word.i.i.i.i = load i32, ptr %_45.i.i, align 4, !alias.scope !24, !noalias !25, !noundef !4
  %2 = tail call { i32, i32 } %1(ptr noundef nonnull align 1 %step.0, i32 noundef %word.i.i.i.i) #9, !noalias !26
  %3 = extractvalue { i32, i32 } %2, 0
  %4 = trunc i32 %3 to i1
  %5 = extractvalue { i32, i32 } %2, 1
  %6 = tail call i32 @llvm.fshl.i32(i32 %acc.sroa.0.0.i.i, i32 %acc.sroa.0.0.i.i, i32 5)
  %_0.i.i.i.i = xor i32 %5, %6
  %_0.sroa.0.0.i.i.i = select i1 %4, i32 %_0.i.i.i.i, i32 %acc.sroa.0.0.i.i
  %_27.i.i = add nuw nsw i64 %i.sroa.0.0.i.i, 1
  %_28.i.i = icmp eq i64 %_27.i.i, 4
  br i1 %_28.i.i, label %"_ZN115_$LT$core..iter..adapters..filter_map..FilterMap$LT$I$C$F$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$4fold17h45c9c7b6f88f62a5E.exit", label %bb8.i.i

"_ZN115_$LT$core..iter..adapters..filter_map..FilterMap$LT$I$C$F$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$4fold17h45c9c7b6f88f62a5E.exit": ; preds = %bb8.i.i
  ret i32 %_0.sroa.0.0.i.i.i
}

; Function Attrs: nounwind nonlazybind optsize uwtable
define spir_kernel void @k(ptr noalias noundef readonly align 4 captures(none) dereferenceable(16) %input, ptr noalias noundef writeonly align 4 captures(none) dereferenceable(24) initializes((0, 16)) %out) unnamed_addr #1 personality ptr @rust_eh_personality {
bb5.i:
  %0 = alloca [4 x i8], align 4
  %_21 = alloca [24 x i8], align 8
  %_16 = alloca [24 x i8], align 8
  %_11 = alloca [24 x i8], align 8
  %_6 = alloca [4 x i8], align 4
  call void @llvm.lifetime.start.p0(ptr nonnull %_6)
  store i32 -13, ptr %_6, align 4
  %_3 = call fastcc noundef i32 @_ZN5steps4fold17h33a04dad158d33b2E(ptr noundef nonnull align 1 %_6, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(32) @vtable.0, ptr noalias noundef nonnull readonly align 4 captures(address, read_provenance) %input) #10
  store i32 %_3, ptr %out, align 4
  call void @llvm.lifetime.end.p0(ptr nonnull %_6)
  call void @llvm.lifetime.start.p0(ptr nonnull %_11)
  %_12 = load i32, ptr %input, align 4, !noundef !4
  %1 = getelementptr inbounds nuw i8, ptr %_11, i64 4
  store i32 %_12, ptr %1, align 4
  store i32 0, ptr %_11, align 8
  %_8 = call fastcc noundef i32 @_ZN5steps4fold17h33a04dad158d33b2E(ptr noundef nonnull align 1 %_11, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(32) @vtable.1, ptr noalias noundef nonnull readonly align 4 captures(address, read_provenance) %input) #10
  %2 = getelementptr inbounds nuw i8, ptr %out, i64 4
  store i32 %_8, ptr %2, align 4
  call void @llvm.lifetime.end.p0(ptr nonnull %_11)
  call void @llvm.lifetime.start.p0(ptr nonnull %_16)
  %3 = getelementptr inbounds nuw i8, ptr %_16, i64 8
  store ptr @alloc_db8557263c90fcbc814e69026fb0a88e, ptr %3, align 8
  %4 = getelementptr inbounds nuw i8, ptr %_16, i64 16
  store i64 6, ptr %4, align 8
  store i32 1, ptr %_16, align 8
  %_13 = call fastcc noundef i32 @_ZN5steps4fold17h33a04dad158d33b2E(ptr noundef nonnull align 1 %_16, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(32) @vtable.1, ptr noalias noundef nonnull readonly align 4 captures(address, read_provenance) %input) #10
  %5 = getelementptr inbounds nuw i8, ptr %out, i64 8
  store i32 %_13, ptr %5, align 4
  call void @llvm.lifetime.end.p0(ptr nonnull %_16)
  call void @llvm.lifetime.start.p0(ptr nonnull %_21)
  %_23 = icmp ugt i32 %_12, 2
  %_RNvMs6_NtCsgEmfK2I1SDS_4core3numm12reverse_bits._RNvMs6_NtCsgEmfK2I1SDS_4core3numm10count_ones = select i1 %_23, ptr @_RNvMs6_NtCsgEmfK2I1SDS_4core3numm12reverse_bits, ptr @_RNvMs6_NtCsgEmfK2I1SDS_4core3numm10count_ones
  %6 = getelementptr inbounds nuw i8, ptr %_21, i64 8
  store ptr %_RNvMs6_NtCsgEmfK2I1SDS_4core3numm12reverse_bits._RNvMs6_NtCsgEmfK2I1SDS_4core3numm10count_ones, ptr %6, align 8
  store i32 2, ptr %_21, align 8
  %_18 = call fastcc noundef i32 @_ZN5steps4fold17h33a04dad158d33b2E(ptr noundef nonnull align 1 %_21, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(32) @vtable.1, ptr noalias noundef nonnull readonly align 4 captures(address, read_provenance) %input) #10
  %7 = getelementptr inbounds nuw i8, ptr %out, i64 12
  store i32 %_18, ptr %7, align 4
  call void @llvm.lifetime.end.p0(ptr nonnull %_21)
  br label %bb8.i

bb8.i:                                            ; preds = %bb8.i, %bb5.i
  %i.sroa.0.0.i = phi i64 [ 0, %bb5.i ], [ %_27.i, %bb8.i ]
  %acc.sroa.0.0.i = phi i128 [ 113427455640312821154458202477256070485, %bb5.i ], [ %_0.i.i, %bb8.i ]
  %_45.i = getelementptr inbounds nuw i32, ptr %input, i64 %i.sroa.0.0.i
  %x.i.i = load i32, ptr %_45.i, align 4, !alias.scope !27, !noundef !4
  %_0.i.i.i.i = zext i32 %x.i.i to i128
  %_0.i.i.i = mul i128 %acc.sroa.0.0.i, %_0.i.i.i.i
  %_0.i.i = xor i128 %_0.i.i.i, 1267650600228229401496703205376
  %_27.i = add nuw nsw i64 %i.sroa.0.0.i, 1
  %_28.i = icmp eq i64 %_27.i, 4
  br i1 %_28.i, label %"_ZN91_$LT$core..slice..iter..Iter$LT$T$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$4fold17h1fcdeefcab45727bE.exit", label %bb8.i

"_ZN91_$LT$core..slice..iter..Iter$LT$T$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$4fold17h1fcdeefcab45727bE.exit": ; preds = %bb8.i
  %_26 = urem i128 %_0.i.i, 1000000007
  %8 = getelementptr inbounds nuw i8, ptr %out, i64 16
  %9 = trunc nuw nsw i128 %_26 to i32
  store i32 %9, ptr %8, align 4
  %10 = getelementptr inbounds nuw i8, ptr %input, i64 4
  %_28 = load i32, ptr %10, align 4, !noundef !4
  call void @llvm.lifetime.start.p0(ptr nonnull %0)
  store i32 %_28, ptr %0, align 4
  call void asm sideeffect "", "r,~{memory}"(ptr nonnull %0) #8, !srcloc !30
  %_0.i = load i32, ptr %0, align 4, !noundef !4
  call void @llvm.lifetime.end.p0(ptr nonnull %0)
  %11 = getelementptr inbounds nuw i8, ptr %out, i64 20
  %12 = add i32 %_0.i, 1
  store i32 %12, ptr %11, align 4
  ret void
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #4

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.ctpop.i32(i32) #5

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #4

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.bitreverse.i32(i32) #5

; Function Attrs: nonlazybind
declare i32 @rust_eh_personality(...) unnamed_addr #6

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.fshl.i32(i32, i32, i32) #5

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite)
declare void @llvm.experimental.noalias.scope.decl(metadata) #7

attributes #0 = { alwaysinline mustprogress nofree norecurse nosync nounwind nonlazybind optsize willreturn memory(none) uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64" }
attributes #1 = { nounwind nonlazybind optsize uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64" }
attributes #2 = { mustprogress nofree norecurse nosync nounwind nonlazybind optsize willreturn memory(argmem: readwrite) uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64" }
attributes #3 = { noinline nounwind nonlazybind optsize uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64" }
attributes #4 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #5 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #6 = { nonlazybind "target-cpu"="x86-64" }
attributes #7 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite) }
attributes #8 = { nounwind }
attributes #9 = { inlinehint nounwind }
attributes #10 = { noinline nounwind }

!llvm.module.flags = !{!0, !1}
!llvm.ident = !{!2}

!0 = !{i32 8, !"PIC Level", i32 2}
!1 = !{i32 2, !"RtLibUseGOT", i32 1}
!2 = !{!"rustc version 1.95.0 (59807616e 2026-04-14)"}
!3 = !{i32 0, i32 3}
!4 = !{}
!5 = !{!"branch_weights", !"expected", i32 1, i32 2000}
!6 = !{i64 4}
!7 = !{!8}
!8 = distinct !{!8, !9, !"_ZN4core6option19Option$LT$$RF$T$GT$6copied17h560f7768df318215E: argument 0"}
!9 = distinct !{!9, !"_ZN4core6option19Option$LT$$RF$T$GT$6copied17h560f7768df318215E"}
!10 = !{!11}
!11 = distinct !{!11, !12, !"_ZN91_$LT$core..slice..iter..Iter$LT$T$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$4fold17hd42ec4436b088798E: argument 0"}
!12 = distinct !{!12, !"_ZN91_$LT$core..slice..iter..Iter$LT$T$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$4fold17hd42ec4436b088798E"}
!13 = !{!14, !16, !17, !19, !20}
!14 = distinct !{!14, !15, !"_ZN5steps4fold28_$u7b$$u7b$closure$u7d$$u7d$17h45455f23214d8c3fE: %_1"}
!15 = distinct !{!15, !"_ZN5steps4fold28_$u7b$$u7b$closure$u7d$$u7d$17h45455f23214d8c3fE"}
!16 = distinct !{!16, !15, !"_ZN5steps4fold28_$u7b$$u7b$closure$u7d$$u7d$17h45455f23214d8c3fE: %_2"}
!17 = distinct !{!17, !18, !"_ZN4core4iter8adapters10filter_map15filter_map_fold28_$u7b$$u7b$closure$u7d$$u7d$17haeb0528a795ff608E: %_1"}
!18 = distinct !{!18, !"_ZN4core4iter8adapters10filter_map15filter_map_fold28_$u7b$$u7b$closure$u7d$$u7d$17haeb0528a795ff608E"}
!19 = distinct !{!19, !18, !"_ZN4core4iter8adapters10filter_map15filter_map_fold28_$u7b$$u7b$closure$u7d$$u7d$17haeb0528a795ff608E: %item"}
!20 = distinct !{!20, !21, !"_ZN115_$LT$core..iter..adapters..filter_map..FilterMap$LT$I$C$F$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$4fold17h45c9c7b6f88f62a5E: %self"}
!21 = distinct !{!21, !"_ZN115_$LT$core..iter..adapters..filter_map..FilterMap$LT$I$C$F$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$4fold17h45c9c7b6f88f62a5E"}
!22 = !{!19}
!23 = !{!16}
!24 = !{!16, !19}
!25 = !{!14, !17, !11, !20}
!26 = !{!14, !16, !17, !19, !11, !20}
!27 = !{!28}
!28 = distinct !{!28, !29, !"_ZN5steps1k28_$u7b$$u7b$closure$u7d$$u7d$17h72e2283c4d5de08fE: %_3"}
!29 = distinct !{!29, !"_ZN5steps1k28_$u7b$$u7b$closure$u7d$$u7d$17h72e2283c4d5de08fE"}
!30 = !{i64 3183485595111226}
