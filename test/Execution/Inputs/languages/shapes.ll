; ModuleID = '<stdin>'
source_filename = "shapes.cpp"
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-n8:16:32:64-G1"
target triple = "spirv64"

%"struct.(anonymous namespace)::Square" = type <{ %"struct.(anonymous namespace)::Shape", i32, [4 x i8] }>
%"struct.(anonymous namespace)::Shape" = type { ptr }
%"struct.(anonymous namespace)::Box" = type { %"struct.(anonymous namespace)::Shape", %"struct.(anonymous namespace)::Scalable", i32, i32 }
%"struct.(anonymous namespace)::Scalable" = type { ptr }
%class.anon = type { ptr }
%class.anon.0 = type { i32 }
%"struct.(anonymous namespace)::Callback" = type { ptr, ptr }

@_ZTVN12_GLOBAL__N_16SquareE = internal unnamed_addr addrspace(1) constant { [3 x ptr addrspace(1)] } { [3 x ptr addrspace(1)] [ptr addrspace(1) null, ptr addrspace(1) null, ptr addrspace(1) addrspacecast (ptr @_ZNK12_GLOBAL__N_16Square4areaEv to ptr addrspace(1))] }, align 8
@_ZTVN12_GLOBAL__N_15ShapeE = internal unnamed_addr addrspace(1) constant { [3 x ptr addrspace(1)] } { [3 x ptr addrspace(1)] [ptr addrspace(1) null, ptr addrspace(1) null, ptr addrspace(1) addrspacecast (ptr @__cxa_pure_virtual to ptr addrspace(1))] }, align 8
@_ZTVN12_GLOBAL__N_13BoxE = internal unnamed_addr addrspace(1) constant { [4 x ptr addrspace(1)], [3 x ptr addrspace(1)] } { [4 x ptr addrspace(1)] [ptr addrspace(1) null, ptr addrspace(1) null, ptr addrspace(1) addrspacecast (ptr @_ZNK12_GLOBAL__N_13Box4areaEv to ptr addrspace(1)), ptr addrspace(1) addrspacecast (ptr @_ZN12_GLOBAL__N_13Box5scaleEj to ptr addrspace(1))], [3 x ptr addrspace(1)] [ptr addrspace(1) inttoptr (i64 -8 to ptr addrspace(1)), ptr addrspace(1) null, ptr addrspace(1) addrspacecast (ptr @_ZThn8_N12_GLOBAL__N_13Box5scaleEj to ptr addrspace(1))] }, align 8
@_ZTVN12_GLOBAL__N_18ScalableE = internal unnamed_addr addrspace(1) constant { [3 x ptr addrspace(1)] } { [3 x ptr addrspace(1)] [ptr addrspace(1) null, ptr addrspace(1) null, ptr addrspace(1) addrspacecast (ptr @__cxa_pure_virtual to ptr addrspace(1))] }, align 8

; Function Attrs: mustprogress nounwind
define spir_kernel void @k(ptr noundef readonly captures(none) %0, ptr noundef %1) local_unnamed_addr #0 {
  %3 = alloca ptr, align 8
  %4 = alloca %"struct.(anonymous namespace)::Square", align 8
  %5 = alloca %"struct.(anonymous namespace)::Box", align 8
  %6 = alloca { i64, i64 }, align 8
  %7 = alloca { i64, i64 }, align 8
  %8 = alloca %class.anon, align 8
  %9 = alloca %class.anon.0, align 4
  %10 = alloca %"struct.(anonymous namespace)::Callback", align 8
  %11 = alloca %"struct.(anonymous namespace)::Callback", align 8
  store ptr %1, ptr %3, align 8, !tbaa !7
  call void @llvm.lifetime.start.p0(ptr nonnull %4) #7
  %12 = load i32, ptr %0, align 4, !tbaa !3
  store ptr addrspace(1) getelementptr inbounds nuw inrange(-16, 8) (i8, ptr addrspace(1) @_ZTVN12_GLOBAL__N_16SquareE, i64 16), ptr %4, align 8, !tbaa !10
  %13 = getelementptr inbounds nuw i8, ptr %4, i64 8
  store i32 %12, ptr %13, align 8, !tbaa !12
  call void @llvm.lifetime.start.p0(ptr nonnull %5) #7
  %14 = getelementptr inbounds nuw i8, ptr %0, i64 4
  %15 = load i32, ptr %14, align 4, !tbaa !3
  %16 = getelementptr inbounds nuw i8, ptr %0, i64 8
  %17 = load i32, ptr %16, align 4, !tbaa !3
  store ptr addrspace(1) getelementptr inbounds nuw inrange(-16, 8) (i8, ptr addrspace(1) @_ZTVN12_GLOBAL__N_15ShapeE, i64 16), ptr %5, align 8, !tbaa !10
  %18 = getelementptr inbounds nuw i8, ptr %5, i64 8
  store ptr addrspace(1) getelementptr inbounds nuw inrange(-16, 8) (i8, ptr addrspace(1) @_ZTVN12_GLOBAL__N_18ScalableE, i64 16), ptr %18, align 8, !tbaa !10
  store ptr addrspace(1) getelementptr inbounds nuw inrange(-16, 16) (i8, ptr addrspace(1) @_ZTVN12_GLOBAL__N_13BoxE, i64 16), ptr %5, align 8, !tbaa !10
  store ptr addrspace(1) getelementptr inbounds nuw inrange(-16, 8) (i8, ptr addrspace(1) @_ZTVN12_GLOBAL__N_13BoxE, i64 48), ptr %18, align 8, !tbaa !10
  %19 = getelementptr inbounds nuw i8, ptr %5, i64 16
  store i32 %15, ptr %19, align 8, !tbaa !15
  %20 = getelementptr inbounds nuw i8, ptr %5, i64 20
  store i32 %17, ptr %20, align 4, !tbaa !18
  %21 = getelementptr inbounds nuw i8, ptr %0, i64 12
  %22 = load i32, ptr %21, align 4, !tbaa !3
  call spir_func void @_ZN12_GLOBAL__N_14growERNS_8ScalableEj(ptr noundef nonnull align 8 dereferenceable(8) %18, i32 noundef %22)
  %23 = call spir_func noundef i32 @_ZN12_GLOBAL__N_17measureERKNS_5ShapeE(ptr noundef nonnull align 8 dereferenceable(8) %4)
  %24 = load ptr, ptr %3, align 8, !tbaa !7
  store i32 %23, ptr %24, align 4, !tbaa !3
  %25 = call spir_func noundef i32 @_ZN12_GLOBAL__N_17measureERKNS_5ShapeE(ptr noundef nonnull align 8 dereferenceable(8) %5)
  %26 = load ptr, ptr %3, align 8, !tbaa !7
  %27 = getelementptr inbounds nuw i8, ptr %26, i64 4
  store i32 %25, ptr %27, align 4, !tbaa !3
  %28 = load i32, ptr %0, align 4, !tbaa !3
  %29 = and i32 %28, 1
  %30 = icmp eq i32 %29, 0
  call void @llvm.lifetime.start.p0(ptr nonnull %6) #7
  %31 = select i1 %30, i64 1, i64 ptrtoint (ptr @_ZNK12_GLOBAL__N_13Box9perimeterEv to i64)
  store i64 %31, ptr %6, align 8, !tbaa !19
  %32 = getelementptr inbounds nuw i8, ptr %6, i64 8
  store i64 0, ptr %32, align 8, !tbaa !19
  %33 = call spir_func noundef i32 @_ZN12_GLOBAL__N_13askERKNS_3BoxEMS0_KFjvE(ptr noundef nonnull align 8 dereferenceable(24) %5, ptr noundef nonnull byval({ i64, i64 }) align 8 %6)
  call void @llvm.lifetime.end.p0(ptr nonnull %6) #7
  %34 = load ptr, ptr %3, align 8, !tbaa !7
  %35 = getelementptr inbounds nuw i8, ptr %34, i64 8
  store i32 %33, ptr %35, align 4, !tbaa !3
  %36 = load i32, ptr %0, align 4, !tbaa !3
  %37 = and i32 %36, 1
  %38 = icmp eq i32 %37, 0
  call void @llvm.lifetime.start.p0(ptr nonnull %7) #7
  %39 = select i1 %38, i64 ptrtoint (ptr @_ZNK12_GLOBAL__N_13Box9perimeterEv to i64), i64 1
  store i64 %39, ptr %7, align 8, !tbaa !19
  %40 = getelementptr inbounds nuw i8, ptr %7, i64 8
  store i64 0, ptr %40, align 8, !tbaa !19
  %41 = call spir_func noundef i32 @_ZN12_GLOBAL__N_13askERKNS_3BoxEMS0_KFjvE(ptr noundef nonnull align 8 dereferenceable(24) %5, ptr noundef nonnull byval({ i64, i64 }) align 8 %7)
  call void @llvm.lifetime.end.p0(ptr nonnull %7) #7
  %42 = load ptr, ptr %3, align 8, !tbaa !7
  %43 = getelementptr inbounds nuw i8, ptr %42, i64 12
  store i32 %41, ptr %43, align 4, !tbaa !3
  call void @llvm.lifetime.start.p0(ptr nonnull %8) #7
  store ptr %3, ptr %8, align 8, !tbaa !20
  call void @llvm.lifetime.start.p0(ptr nonnull %9) #7
  %44 = load i32, ptr %21, align 4, !tbaa !3
  store i32 %44, ptr %9, align 4, !tbaa !23
  store ptr %8, ptr %10, align 8, !tbaa !25
  %45 = getelementptr inbounds nuw i8, ptr %10, i64 8
  store ptr @"_ZZN12_GLOBAL__N_18CallbackC1IZ1kE3$_0EERT_ENUlPvjE_8__invokeES5_j", ptr %45, align 8, !tbaa !27
  %46 = load i32, ptr %14, align 4, !tbaa !3
  %47 = call spir_func noundef i32 @_ZN12_GLOBAL__N_15twiceENS_8CallbackEj(ptr noundef nonnull byval(%"struct.(anonymous namespace)::Callback") align 8 %10, i32 noundef %46)
  store ptr %9, ptr %11, align 8, !tbaa !25
  %48 = getelementptr inbounds nuw i8, ptr %11, i64 8
  store ptr @"_ZZN12_GLOBAL__N_18CallbackC1IZ1kE3$_1EERT_ENUlPvjE_8__invokeES5_j", ptr %48, align 8, !tbaa !27
  %49 = load i32, ptr %16, align 4, !tbaa !3
  %50 = call spir_func noundef i32 @_ZN12_GLOBAL__N_15twiceENS_8CallbackEj(ptr noundef nonnull byval(%"struct.(anonymous namespace)::Callback") align 8 %11, i32 noundef %49)
  %51 = add i32 %50, %47
  %52 = load ptr, ptr %3, align 8, !tbaa !7
  %53 = getelementptr inbounds nuw i8, ptr %52, i64 20
  store i32 %51, ptr %53, align 4, !tbaa !3
  call void @llvm.lifetime.end.p0(ptr nonnull %9) #7
  call void @llvm.lifetime.end.p0(ptr nonnull %8) #7
  call void @llvm.lifetime.end.p0(ptr nonnull %5) #7
  call void @llvm.lifetime.end.p0(ptr nonnull %4) #7
  ret void
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #1

; Function Attrs: mustprogress noinline nounwind
define internal spir_func void @_ZN12_GLOBAL__N_14growERNS_8ScalableEj(ptr noundef nonnull align 8 dereferenceable(8) %0, i32 noundef %1) unnamed_addr #2 {
  %3 = load ptr addrspace(1), ptr %0, align 8, !tbaa !10
  %4 = load ptr addrspace(1), ptr addrspace(1) %3, align 8
  tail call spir_func addrspace(1) void %4(ptr noundef nonnull align 8 dereferenceable(8) %0, i32 noundef %1) #7
  ret void
}

; Function Attrs: mustprogress noinline nounwind
define internal spir_func noundef i32 @_ZN12_GLOBAL__N_17measureERKNS_5ShapeE(ptr noundef nonnull align 8 dereferenceable(8) %0) unnamed_addr #2 {
  %2 = load ptr addrspace(1), ptr %0, align 8, !tbaa !10
  %3 = load ptr addrspace(1), ptr addrspace(1) %2, align 8
  %4 = tail call spir_func noundef addrspace(1) i32 %3(ptr noundef nonnull align 8 dereferenceable(8) %0) #7
  ret i32 %4
}

; Function Attrs: mustprogress noinline nounwind
define internal spir_func noundef i32 @_ZN12_GLOBAL__N_13askERKNS_3BoxEMS0_KFjvE(ptr noundef nonnull align 8 dereferenceable(24) %0, ptr noundef readonly byval({ i64, i64 }) align 8 captures(none) %1) unnamed_addr #2 {
  %3 = load i64, ptr %1, align 8, !tbaa !19
  %4 = getelementptr inbounds nuw i8, ptr %1, i64 8
  %5 = load i64, ptr %4, align 8, !tbaa !19
  %6 = getelementptr inbounds i8, ptr %0, i64 %5
  %7 = and i64 %3, 1
  %8 = icmp eq i64 %7, 0
  br i1 %8, label %14, label %9

9:                                                ; preds = %2
  %10 = load ptr addrspace(1), ptr %6, align 8, !tbaa !10
  %11 = getelementptr i8, ptr addrspace(1) %10, i64 %3
  %12 = getelementptr i8, ptr addrspace(1) %11, i64 -1
  %13 = load ptr, ptr addrspace(1) %12, align 8, !nosanitize !28
  br label %16

14:                                               ; preds = %2
  %15 = inttoptr i64 %3 to ptr
  br label %16

16:                                               ; preds = %14, %9
  %17 = phi ptr [ %13, %9 ], [ %15, %14 ]
  %18 = tail call spir_func noundef i32 %17(ptr noundef nonnull align 8 dereferenceable(24) %6) #7
  ret i32 %18
}

; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: read)
define internal spir_func noundef range(i32 0, -1) i32 @_ZNK12_GLOBAL__N_13Box9perimeterEv(ptr noundef nonnull readonly align 8 captures(none) dereferenceable(24) %0) #3 align 2 {
  %2 = getelementptr inbounds nuw i8, ptr %0, i64 16
  %3 = load i32, ptr %2, align 8, !tbaa !15
  %4 = getelementptr inbounds nuw i8, ptr %0, i64 20
  %5 = load i32, ptr %4, align 4, !tbaa !18
  %6 = add i32 %5, %3
  %7 = shl i32 %6, 1
  ret i32 %7
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #1

; Function Attrs: mustprogress noinline nounwind
define internal spir_func noundef i32 @_ZN12_GLOBAL__N_15twiceENS_8CallbackEj(ptr noundef readonly byval(%"struct.(anonymous namespace)::Callback") align 8 captures(none) %0, i32 noundef %1) unnamed_addr #2 {
  %3 = getelementptr inbounds nuw i8, ptr %0, i64 8
  %4 = load ptr, ptr %3, align 8, !tbaa !27
  %5 = load ptr, ptr %0, align 8, !tbaa !25
  %6 = tail call spir_func noundef i32 %4(ptr noundef %5, i32 noundef %1) #7
  %7 = tail call spir_func noundef i32 %4(ptr noundef %5, i32 noundef %6) #7
  ret i32 %7
}

; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: read)
define internal spir_func noundef i32 @_ZNK12_GLOBAL__N_16Square4areaEv(ptr noundef nonnull readonly align 8 captures(none) dereferenceable(16) %0) unnamed_addr #3 align 2 {
  %2 = getelementptr inbounds nuw i8, ptr %0, i64 8
  %3 = load i32, ptr %2, align 8, !tbaa !12
  %4 = mul i32 %3, %3
  ret i32 %4
}

declare spir_func void @__cxa_pure_virtual() unnamed_addr

; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: read)
define internal spir_func noundef i32 @_ZNK12_GLOBAL__N_13Box4areaEv(ptr noundef nonnull readonly align 8 captures(none) dereferenceable(24) %0) unnamed_addr #3 align 2 {
  %2 = getelementptr inbounds nuw i8, ptr %0, i64 16
  %3 = load i32, ptr %2, align 8, !tbaa !15
  %4 = getelementptr inbounds nuw i8, ptr %0, i64 20
  %5 = load i32, ptr %4, align 4, !tbaa !18
  %6 = mul i32 %5, %3
  ret i32 %6
}

; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: readwrite)
define internal spir_func void @_ZN12_GLOBAL__N_13Box5scaleEj(ptr noundef nonnull align 8 captures(none) dereferenceable(24) %0, i32 noundef %1) unnamed_addr #4 align 2 {
  %3 = getelementptr inbounds nuw i8, ptr %0, i64 16
  %4 = load i32, ptr %3, align 8, !tbaa !15
  %5 = mul i32 %4, %1
  store i32 %5, ptr %3, align 8, !tbaa !15
  ret void
}

; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: readwrite)
define internal spir_func void @_ZThn8_N12_GLOBAL__N_13Box5scaleEj(ptr noundef captures(none) %0, i32 noundef %1) unnamed_addr #4 align 2 {
  %3 = getelementptr inbounds nuw i8, ptr %0, i64 8
  %4 = load i32, ptr %3, align 8, !tbaa !15
  %5 = mul i32 %4, %1
  store i32 %5, ptr %3, align 8, !tbaa !15
  ret void
}

; Function Attrs: inlinehint mustprogress nofree norecurse nosync nounwind willreturn memory(readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none)
define internal spir_func noundef i32 @"_ZZN12_GLOBAL__N_18CallbackC1IZ1kE3$_0EERT_ENUlPvjE_8__invokeES5_j"(ptr noundef readonly captures(none) %0, i32 noundef %1) #5 align 2 {
  %3 = load ptr, ptr %0, align 8, !tbaa !29, !nonnull !28, !align !31
  %4 = load ptr, ptr %3, align 8, !tbaa !7
  %5 = getelementptr inbounds nuw i8, ptr %4, i64 16
  %6 = load i32, ptr %5, align 4, !tbaa !3
  %7 = add i32 %6, %1
  store i32 %7, ptr %5, align 4, !tbaa !3
  ret i32 %7
}

; Function Attrs: inlinehint mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: read)
define internal spir_func noundef i32 @"_ZZN12_GLOBAL__N_18CallbackC1IZ1kE3$_1EERT_ENUlPvjE_8__invokeES5_j"(ptr noundef readonly captures(none) %0, i32 noundef %1) #6 align 2 {
  %3 = load i32, ptr %0, align 4, !tbaa !23
  %4 = mul i32 %3, %1
  ret i32 %4
}

attributes #0 = { mustprogress nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { mustprogress noinline nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #3 = { mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: read) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #4 = { mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: readwrite) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #5 = { inlinehint mustprogress nofree norecurse nosync nounwind willreturn memory(readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #6 = { inlinehint mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: read) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #7 = { nounwind }

!llvm.module.flags = !{!0, !1}
!llvm.ident = !{!2}
!llvm.errno.tbaa = !{!3}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!3 = !{!4, !4, i64 0}
!4 = !{!"int", !5, i64 0}
!5 = !{!"omnipotent char", !6, i64 0}
!6 = !{!"Simple C++ TBAA"}
!7 = !{!8, !8, i64 0}
!8 = !{!"p1 int", !9, i64 0}
!9 = !{!"any pointer", !5, i64 0}
!10 = !{!11, !11, i64 0}
!11 = !{!"vtable pointer", !6, i64 0}
!12 = !{!13, !4, i64 8}
!13 = !{!"_ZTSN12_GLOBAL__N_16SquareE", !14, i64 0, !4, i64 8}
!14 = !{!"_ZTSN12_GLOBAL__N_15ShapeE"}
!15 = !{!16, !4, i64 16}
!16 = !{!"_ZTSN12_GLOBAL__N_13BoxE", !14, i64 0, !17, i64 8, !4, i64 16, !4, i64 20}
!17 = !{!"_ZTSN12_GLOBAL__N_18ScalableE"}
!18 = !{!16, !4, i64 20}
!19 = !{!5, !5, i64 0}
!20 = !{!21, !21, i64 0}
!21 = !{!"p2 int", !22, i64 0}
!22 = !{!"any p2 pointer", !9, i64 0}
!23 = !{!24, !4, i64 0}
!24 = !{!"_ZTSZ1kE3$_1", !4, i64 0}
!25 = !{!26, !9, i64 0}
!26 = !{!"_ZTSN12_GLOBAL__N_18CallbackE", !9, i64 0, !9, i64 8}
!27 = !{!26, !9, i64 8}
!28 = !{}
!29 = !{!30, !21, i64 0}
!30 = !{!"_ZTSZ1kE3$_0", !21, i64 0}
!31 = !{i64 8}
