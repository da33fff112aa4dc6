; ModuleID = '<stdin>'
source_filename = "tokens"
target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"
target triple = "spirv64"

%tokens.Sum = type { i12 }
%tokens.Queue = type { [3 x i32], i2, [3 x i8] }
%tokens.Sink = type { ptr, ptr }

@0 = private unnamed_addr constant %tokens.Sum zeroinitializer, align 2
@1 = private unnamed_addr constant %tokens.Queue { [3 x i32] zeroinitializer, i2 0, [3 x i8] undef }, align 4
@2 = private unnamed_addr constant { i64, i8, [7 x i8] } { i64 undef, i8 0, [7 x i8] undef }, align 8

; Function Attrs: minsize noredzone nounwind optsize
define dso_local spir_kernel void @k(ptr nonnull readonly align 4 %0, ptr nonnull align 4 %1) #0 {
  %3 = alloca <5 x i32>, align 32
  %4 = alloca { i64, i8, [7 x i8] }, align 8
  %5 = alloca %tokens.Sink, align 8
  %6 = alloca { i64, i8, [7 x i8] }, align 8
  %7 = alloca %tokens.Sink, align 8
  %8 = alloca %tokens.Queue, align 4
  %9 = alloca %tokens.Sum, align 2
  %10 = alloca ptr, align 8
  store ptr %1, ptr %10, align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 2 %9, ptr align 2 @0, i64 2, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %8, ptr align 4 @1, i64 16, i1 false)
  %11 = load ptr, ptr %10, align 8
  %12 = getelementptr inbounds [6 x i32], ptr %11, i64 0, i64 0
  %13 = getelementptr inbounds %tokens.Sink, ptr %7, i32 0, i32 0
  store ptr %9, ptr %13, align 8
  %14 = getelementptr inbounds %tokens.Sink, ptr %7, i32 0, i32 1
  store ptr @tokens.Sum.put, ptr %14, align 8
  %15 = getelementptr inbounds [4 x i32], ptr %0, i64 0, i64 0
  %16 = insertvalue { ptr, i64 } poison, ptr %15, 0
  %17 = insertvalue { ptr, i64 } %16, i64 4, 1
  %18 = extractvalue { ptr, i64 } %17, 0
  %19 = extractvalue { ptr, i64 } %17, 1
  call fastcc void @tokens.drain(ptr sret({ i64, i8, [7 x i8] }) %6, ptr nonnull readonly align 8 %7, ptr nonnull readonly align 4 %18, i64 %19)
  %20 = getelementptr inbounds { i64, i8, [7 x i8] }, ptr %6, i32 0, i32 1
  %21 = load i8, ptr %20, align 1
  %22 = icmp ne i8 %21, 0
  br i1 %22, label %39, label %42

23:                                               ; preds = %42, %39
  %24 = phi i64 [ %41, %39 ], [ 99, %42 ]
  %25 = icmp ule i64 %24, 4294967295
  call void @llvm.assume(i1 %25)
  %26 = trunc i64 %24 to i32
  store i32 %26, ptr %12, align 4
  %27 = load ptr, ptr %10, align 8
  %28 = getelementptr inbounds [6 x i32], ptr %27, i64 0, i64 1
  %29 = getelementptr inbounds %tokens.Sink, ptr %5, i32 0, i32 0
  store ptr %8, ptr %29, align 8
  %30 = getelementptr inbounds %tokens.Sink, ptr %5, i32 0, i32 1
  store ptr @tokens.Queue.put, ptr %30, align 8
  %31 = getelementptr inbounds [4 x i32], ptr %0, i64 0, i64 0
  %32 = insertvalue { ptr, i64 } poison, ptr %31, 0
  %33 = insertvalue { ptr, i64 } %32, i64 4, 1
  %34 = extractvalue { ptr, i64 } %33, 0
  %35 = extractvalue { ptr, i64 } %33, 1
  call fastcc void @tokens.drain(ptr sret({ i64, i8, [7 x i8] }) %4, ptr nonnull readonly align 8 %5, ptr nonnull readonly align 4 %34, i64 %35)
  %36 = getelementptr inbounds { i64, i8, [7 x i8] }, ptr %4, i32 0, i32 1
  %37 = load i8, ptr %36, align 1
  %38 = icmp ne i8 %37, 0
  br i1 %38, label %103, label %106

39:                                               ; preds = %2
  %40 = getelementptr inbounds { i64, i8, [7 x i8] }, ptr %6, i32 0, i32 0
  %41 = load i64, ptr %40, align 8
  br label %23

42:                                               ; preds = %2
  br label %23

43:                                               ; preds = %106, %103
  %44 = phi i64 [ %105, %103 ], [ 99, %106 ]
  %45 = icmp ule i64 %44, 4294967295
  call void @llvm.assume(i1 %45)
  %46 = trunc i64 %44 to i32
  store i32 %46, ptr %28, align 4
  %47 = load ptr, ptr %10, align 8
  %48 = getelementptr inbounds [6 x i32], ptr %47, i64 0, i64 2
  %49 = getelementptr inbounds %tokens.Sum, ptr %9, i32 0, i32 0
  %50 = load i16, ptr %49, align 2
  %51 = trunc i16 %50 to i12
  %52 = zext i12 %51 to i32
  store i32 %52, ptr %48, align 4
  %53 = load ptr, ptr %10, align 8
  %54 = getelementptr inbounds [6 x i32], ptr %53, i64 0, i64 3
  %55 = getelementptr inbounds %tokens.Queue, ptr %8, i32 0, i32 0
  %56 = getelementptr inbounds [4 x i32], ptr %0, i64 0, i64 3
  %57 = load i32, ptr %56, align 4
  %58 = urem i32 %57, 3
  %59 = zext i32 %58 to i64
  %60 = getelementptr inbounds [3 x i32], ptr %55, i64 0, i64 %59
  %61 = load i32, ptr %60, align 4
  store i32 %61, ptr %54, align 4
  %62 = load ptr, ptr %10, align 8
  %63 = getelementptr inbounds [6 x i32], ptr %62, i64 0, i64 4
  %64 = getelementptr inbounds [4 x i32], ptr %0, i64 0, i64 0
  %65 = load i32, ptr %64, align 4
  %66 = and i32 %65, 1
  %67 = icmp eq i32 %66, 1
  %68 = getelementptr inbounds [4 x i32], ptr %0, i64 0, i64 1
  %69 = load i32, ptr %68, align 4
  %70 = trunc i32 %69 to i3
  %71 = getelementptr inbounds [4 x i32], ptr %0, i64 0, i64 2
  %72 = load i32, ptr %71, align 4
  %73 = trunc i32 %72 to i20
  %74 = zext i1 %67 to i24
  %75 = shl i24 %74, 0
  %76 = or i24 0, %75
  %77 = zext i3 %70 to i24
  %78 = shl i24 %77, 1
  %79 = or i24 %76, %78
  %80 = zext i20 %73 to i24
  %81 = shl i24 %80, 4
  %82 = or i24 %79, %81
  %83 = zext i24 %82 to i32
  store i32 %83, ptr %63, align 4
  %84 = getelementptr inbounds <5 x i32>, ptr %3, i64 0, i64 0
  %85 = getelementptr inbounds [4 x i32], ptr %0, i64 0, i64 0
  %86 = load i32, ptr %85, align 4
  store i32 %86, ptr %84, align 4
  %87 = getelementptr inbounds <5 x i32>, ptr %3, i64 0, i64 1
  %88 = getelementptr inbounds [4 x i32], ptr %0, i64 0, i64 1
  %89 = load i32, ptr %88, align 4
  store i32 %89, ptr %87, align 4
  %90 = getelementptr inbounds <5 x i32>, ptr %3, i64 0, i64 2
  %91 = getelementptr inbounds [4 x i32], ptr %0, i64 0, i64 2
  %92 = load i32, ptr %91, align 4
  store i32 %92, ptr %90, align 4
  %93 = getelementptr inbounds <5 x i32>, ptr %3, i64 0, i64 3
  %94 = getelementptr inbounds [4 x i32], ptr %0, i64 0, i64 3
  %95 = load i32, ptr %94, align 4
  store i32 %95, ptr %93, align 4
  %96 = getelementptr inbounds <5 x i32>, ptr %3, i64 0, i64 4
  store i32 11, ptr %96, align 4
  %97 = load ptr, ptr %10, align 8
  %98 = getelementptr inbounds [6 x i32], ptr %97, i64 0, i64 5
  %99 = load <5 x i32>, ptr %3, align 32
  %100 = load <5 x i32>, ptr %3, align 32
  %101 = mul nuw <5 x i32> %99, %100
  %102 = call i32 @llvm.vector.reduce.add.v5i32(<5 x i32> %101)
  store i32 %102, ptr %98, align 4
  ret void

103:                                              ; preds = %23
  %104 = getelementptr inbounds { i64, i8, [7 x i8] }, ptr %4, i32 0, i32 0
  %105 = load i64, ptr %104, align 8
  br label %43

106:                                              ; preds = %23
  br label %43
}

; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: readwrite)
declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #1

; Function Attrs: minsize noredzone nounwind optsize
define internal fastcc i16 @tokens.Sum.put(ptr nonnull align 1 %0, i32 %1) unnamed_addr #0 {
  %3 = alloca ptr, align 8
  store ptr %0, ptr %3, align 8
  %4 = load ptr, ptr %3, align 8
  %5 = getelementptr inbounds %tokens.Sum, ptr %4, i32 0, i32 0
  %6 = load i16, ptr %5, align 2
  %7 = trunc i16 %6 to i12
  %8 = mul i32 %1, 1000
  %9 = trunc i32 %8 to i12
  %10 = add i12 %7, %9
  store i12 %10, ptr %5, align 2
  ret i16 0
}

; Function Attrs: minsize noinline noredzone nounwind optsize
define internal fastcc void @tokens.drain(ptr noalias nonnull sret({ i64, i8, [7 x i8] }) %0, ptr nonnull readonly align 8 %1, ptr nonnull readonly align 4 %2, i64 %3) unnamed_addr #2 {
  %5 = alloca i64, align 8
  %6 = alloca %tokens.Sink, align 8
  %7 = insertvalue { ptr, i64 } poison, ptr %2, 0
  %8 = insertvalue { ptr, i64 } %7, i64 %3, 1
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %6, ptr align 8 %1, i64 16, i1 false)
  store i64 0, ptr %5, align 8
  %9 = extractvalue { ptr, i64 } %8, 1
  br label %11

10:                                               ; preds = %26
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %0, ptr align 8 @2, i64 16, i1 false)
  ret void

11:                                               ; preds = %14, %4
  %12 = load i64, ptr %5, align 8
  %13 = icmp ult i64 %12, %9
  br i1 %13, label %16, label %26

14:                                               ; preds = %27
  %15 = add nuw i64 %12, 1
  store i64 %15, ptr %5, align 8
  br label %11

16:                                               ; preds = %11
  %17 = extractvalue { ptr, i64 } %8, 0
  %18 = getelementptr inbounds i32, ptr %17, i64 %12
  %19 = load i32, ptr %18, align 4
  %20 = getelementptr inbounds %tokens.Sink, ptr %6, i32 0, i32 1
  %21 = load ptr, ptr %20, align 8
  %22 = getelementptr inbounds %tokens.Sink, ptr %1, i32 0, i32 0
  %23 = load ptr, ptr %22, align 8
  %24 = call fastcc i16 %21(ptr nonnull align 1 %23, i32 %19)
  %25 = icmp eq i16 %24, 0
  br i1 %25, label %28, label %29

26:                                               ; preds = %11
  br label %10

27:                                               ; preds = %28
  br label %14

28:                                               ; preds = %16
  br label %27

29:                                               ; preds = %16
  %30 = getelementptr inbounds { i64, i8, [7 x i8] }, ptr %0, i32 0, i32 0
  store i64 %12, ptr %30, align 8
  %31 = getelementptr inbounds { i64, i8, [7 x i8] }, ptr %0, i32 0, i32 1
  store i8 1, ptr %31, align 1
  ret void
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write)
declare void @llvm.assume(i1 noundef) #3

; Function Attrs: minsize noredzone nounwind optsize
define internal fastcc i16 @tokens.Queue.put(ptr nonnull align 1 %0, i32 %1) unnamed_addr #0 {
  %3 = alloca ptr, align 8
  store ptr %0, ptr %3, align 8
  %4 = getelementptr inbounds %tokens.Queue, ptr %0, i32 0, i32 1
  %5 = load i8, ptr %4, align 1
  %6 = trunc i8 %5 to i2
  %7 = icmp eq i2 %6, -1
  br i1 %7, label %21, label %22

8:                                                ; preds = %22
  %9 = load ptr, ptr %3, align 8
  %10 = getelementptr inbounds %tokens.Queue, ptr %9, i32 0, i32 0
  %11 = getelementptr inbounds %tokens.Queue, ptr %0, i32 0, i32 1
  %12 = load i8, ptr %11, align 1
  %13 = trunc i8 %12 to i2
  %14 = zext i2 %13 to i64
  %15 = getelementptr inbounds [3 x i32], ptr %10, i64 0, i64 %14
  store i32 %1, ptr %15, align 4
  %16 = load ptr, ptr %3, align 8
  %17 = getelementptr inbounds %tokens.Queue, ptr %16, i32 0, i32 1
  %18 = load i8, ptr %17, align 1
  %19 = trunc i8 %18 to i2
  %20 = add nuw i2 %19, 1
  store i2 %20, ptr %17, align 1
  ret i16 0

21:                                               ; preds = %2
  ret i16 1

22:                                               ; preds = %2
  br label %8
}

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.vector.reduce.add.v5i32(<5 x i32>) #4

attributes #0 = { minsize noredzone nounwind optsize "frame-pointer"="none" "target-cpu"="sm_52" "target-features"="+ptx41,+sm_52,-ptx32,-ptx40,-ptx42,-ptx43,-ptx50,-ptx60,-ptx61,-ptx62,-ptx63,-ptx64,-ptx65,-ptx70,-ptx71,-ptx72,-ptx73,-ptx74,-ptx75,-ptx76,-ptx77,-ptx78,-ptx80,-ptx81,-ptx82,-ptx83,-ptx84,-ptx85,-ptx86,-ptx87,-sm_100,-sm_100a,-sm_101,-sm_101a,-sm_120,-sm_120a,-sm_20,-sm_21,-sm_30,-sm_32,-sm_35,-sm_37,-sm_50,-sm_53,-sm_60,-sm_61,-sm_62,-sm_70,-sm_72,-sm_75,-sm_80,-sm_86,-sm_87,-sm_89,-sm_90,-sm_90a" }
attributes #1 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { minsize noinline noredzone nounwind optsize "frame-pointer"="none" "target-cpu"="sm_52" "target-features"="+ptx41,+sm_52,-ptx32,-ptx40,-ptx42,-ptx43,-ptx50,-ptx60,-ptx61,-ptx62,-ptx63,-ptx64,-ptx65,-ptx70,-ptx71,-ptx72,-ptx73,-ptx74,-ptx75,-ptx76,-ptx77,-ptx78,-ptx80,-ptx81,-ptx82,-ptx83,-ptx84,-ptx85,-ptx86,-ptx87,-sm_100,-sm_100a,-sm_101,-sm_101a,-sm_120,-sm_120a,-sm_20,-sm_21,-sm_30,-sm_32,-sm_35,-sm_37,-sm_50,-sm_53,-sm_60,-sm_61,-sm_62,-sm_70,-sm_72,-sm_75,-sm_80,-sm_86,-sm_87,-sm_89,-sm_90,-sm_90a" }
attributes #3 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write) }
attributes #4 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }

!llvm.module.flags = !{}
