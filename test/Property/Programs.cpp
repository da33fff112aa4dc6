// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Generates programs like those of C or Rust: every pointer is flat, and calls
// go through pointers. On its way to a call, the address of a function, of the
// object that holds it, or of its data goes through a few random disguises.
// Each gives the same address back, so the program's values do not depend on
// where anything is.

#include "Property.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace property {
namespace {

/// What the disguises call.
constexpr StringLiteral Helpers = R"(
%object = type { i32, ptr, ptr }
@parked = internal global ptr null

define internal ptr @identity(ptr %p) noinline {
  ret ptr %p
}
define internal { i32, ptr } @paired(ptr %p) noinline {
  %pair = insertvalue { i32, ptr } { i32 1, ptr null }, ptr %p, 1
  ret { i32, ptr } %pair
}
define internal void @copy_bytes(ptr %to, ptr %from, i64 %size) noinline {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %source = getelementptr i8, ptr %from, i64 %i
  %byte = load i8, ptr %source
  %target = getelementptr i8, ptr %to, i64 %i
  store i8 %byte, ptr %target
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %size
  br i1 %more, label %loop, label %done
done:
  ret void
}
; Gives extra argument number %n, as 64 bits. The list has room for the host's.
define internal i64 @nth_argument(i32 %n, ...) noinline {
entry:
  %list = alloca [4 x ptr]
  call void @llvm.va_start.p0(ptr %list)
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %argument = va_arg ptr %list, i64
  %next = add i32 %i, 1
  %found = icmp eq i32 %i, %n
  br i1 %found, label %done, label %loop
done:
  call void @llvm.va_end.p0(ptr %list)
  ret i64 %argument
}
define internal ptr @second_pointer(i32 %unused, ...) noinline {
  %list = alloca [4 x ptr]
  call void @llvm.va_start.p0(ptr %list)
  %first = va_arg ptr %list, ptr
  %second = va_arg ptr %list, ptr
  call void @llvm.va_end.p0(ptr %list)
  ret ptr %second
}
)";

/// Each takes the address $a, and leaves it in $r. $b is another address of the
/// same kind, and any other name with a $ is new each time. %key is from the
/// input, %eight is 8 at run time, and %spare is eight bytes of the output.
constexpr StringLiteral Disguises[] = {
    // Integers and their arithmetic.
    R"($i = ptrtoint ptr $a to i64
       $up = add i64 $i, %key
       $down = sub i64 $up, %key
       $r = inttoptr i64 $down to ptr)",
    R"($i = ptrtoint ptr $a to i64
       $j = ptrtoint ptr $b to i64
       $distance = sub i64 $i, $j
       $sum = add i64 $j, $distance
       $r = inttoptr i64 $sum to ptr)",
    R"($i = ptrtoint ptr $a to i64
       $j = ptrtoint ptr $b to i64
       $link = xor i64 $i, $j
       store i64 $link, ptr %slot
       $kept = load i64, ptr %slot
       $back = xor i64 $kept, $j
       $r = inttoptr i64 $back to ptr)",
    R"($i = ptrtoint ptr $a to i64
       $tagged = or i64 $i, 3
       store i64 $tagged, ptr %slot
       $kept = load i64, ptr %slot
       $plain = and i64 $kept, -4
       $r = inttoptr i64 $plain to ptr)",
    R"($i = ptrtoint ptr $a to i64
       $low = trunc i64 $i to i32
       $upper = lshr i64 $i, 32
       $high = shl i64 $upper, 32
       $wide = zext i32 $low to i64
       $whole = or i64 $high, $wide
       $r = inttoptr i64 $whole to ptr)",
    R"($i = ptrtoint ptr $a to i128
       $product = mul i128 $i, 3
       $quotient = udiv i128 $product, 3
       $r = inttoptr i128 $quotient to ptr)",
    R"($i = ptrtoint ptr $a to i64
       $turned = call i64 @llvm.fshl.i64(i64 $i, i64 $i, i64 %key)
       $back = call i64 @llvm.fshr.i64(i64 $turned, i64 $turned, i64 %key)
       $r = inttoptr i64 $back to ptr)",
    // Unions.
    R"(store ptr $a, ptr %slot
       $i = load i64, ptr %slot
       $r = inttoptr i64 $i to ptr)",
    R"($i = ptrtoint ptr $a to i64
       $lanes = bitcast i64 $i to <2 x i32>
       store <2 x i32> $lanes, ptr %slot
       $r = load ptr, ptr %slot)",
    R"(store ptr $a, ptr %slot
       $number = load double, ptr %slot
       store double $number, ptr %other.slot
       $r = load ptr, ptr %other.slot)",
    // Copies.
    R"(store ptr $a, ptr %slot
       call void @llvm.memcpy.p0.p0.i64(ptr %other.slot, ptr %slot, i64 8, i1 0)
       $r = load ptr, ptr %other.slot)",
    R"(store ptr $a, ptr %slot
       call void @llvm.memmove.p0.p0.i64(ptr %other.slot, ptr %slot, i64 %eight, i1 0)
       $r = load ptr, ptr %other.slot)",
    R"(store ptr $a, ptr %slot
       call void @copy_bytes(ptr %other.slot, ptr %slot, i64 %eight)
       $r = load ptr, ptr %other.slot)",
    // A kernel's buffer.
    R"($i = ptrtoint ptr $a to i64
       store volatile i64 $i, ptr %spare
       $kept = load volatile i64, ptr %spare
       store volatile i64 0, ptr %spare
       $r = inttoptr i64 $kept to ptr)",
    // Variadic arguments.
    R"($i = ptrtoint ptr $a to i64
       $j = ptrtoint ptr $b to i64
       $got = call i64 (i32, ...) @nth_argument(i32 2, i64 %key, i64 $j, i64 $i)
       $r = inttoptr i64 $got to ptr)",
    R"($r = call ptr (i32, ...) @second_pointer(i32 0, ptr $b, ptr $a))",
    // Calls, aggregates and a global variable.
    R"($r = call ptr @identity(ptr $a))",
    R"($pair = call { i32, ptr } @paired(ptr $a)
       $r = extractvalue { i32, ptr } $pair, 1)",
    R"(store ptr $a, ptr @parked
       $r = load ptr, ptr @parked)",
};

constexpr unsigned NumCells = 3, NumObjects = 2;

class Generator {
public:
  explicit Generator(uint64_t Seed) : R(Seed) {}

  Program generate(StringRef Name) {
    Result.Text = Helpers;
    defineCallees();
    defineGlobals();
    if (R.oneIn(2)) {
      line("define spir_kernel void @" + Name +
           "(ptr addrspace(1) %in.global, ptr addrspace(1) %out.global) {");
      line("%in = addrspacecast ptr addrspace(1) %in.global to ptr");
      line("%out = addrspacecast ptr addrspace(1) %out.global to ptr");
    } else {
      line("define spir_kernel void @" + Name + "(ptr %in, ptr %out) {");
    }
    setUpKernel();
    for (unsigned Calls = 2 + R.below(5); Calls--;)
      makeCall();
    for (const std::string &Cell : Cells)
      output(define("load i32, ptr " + Cell));
    line("ret void\n}");
    return std::move(Result);
  }

private:
  void line(const Twine &Text) { Result.Text += (Text + "\n").str(); }
  std::string define(const Twine &Instruction) {
    std::string Name = "%v" + utostr(NumNames++);
    line(Name + " = " + Instruction);
    return Name;
  }
  const std::string &any(ArrayRef<std::string> Choices) {
    return Choices[R.below(Choices.size())];
  }
  std::string number() { return utostr(R.below(1 << 30) | 1); }

  /// Each is an `i32 (ptr, i32)` that changes the cell which it is given. One
  /// may call another through a pointer in its turn.
  void defineCallees() {
    for (unsigned Count = 2 + R.below(4); Count--;) {
      std::string Name = Callees.emplace_back("@leaf" + utostr(Count));
      line("define internal i32 " + Name + "(ptr %cell, i32 %x) align 4 {");
      line("%old = load i32, ptr %cell");
      line("%scaled = mul i32 %old, " + number());
      line("%new = add i32 %scaled, %x");
      line("store i32 %new, ptr %cell");
      line("%result = xor i32 %new, " + number());
      line("ret i32 %result\n}");
    }
    if (!R.oneIn(5))
      return;
    Result.HasNestedCall = true;
    line("@inner = internal global ptr " + any(Callees));
    line("define internal i32 @outer(ptr %cell, i32 %x) align 4 {");
    line("%callee = load ptr, ptr @inner");
    line("%inner = call i32 %callee(ptr %cell, i32 %x)");
    line("%result = add i32 %inner, " + number());
    line("ret i32 %result\n}");
    Callees.emplace_back("@outer");
  }

  void defineGlobals() {
    line("@cell = internal global i32 " + number());
    Cells.emplace_back("@cell");
    StringRef Kind = R.oneIn(2) ? "constant" : "global";
    line("@object = internal " + Kind + " %object { i32 7, ptr " +
         any(Callees) + ", ptr @cell }");
    Objects.emplace_back("@object");
  }

  void setUpKernel() {
    line("%slot = alloca i64\n%other.slot = alloca i64");
    line("%bits = load i32, ptr %in");
    line("%key = sext i32 %bits to i64");
    line("store volatile i64 8, ptr %slot");
    line("%eight = load volatile i64, ptr %slot");
    line("%spare = getelementptr i64, ptr %out, i64 64");
    while (Cells.size() < NumCells) {
      bool IsOnStack = R.oneIn(2);
      Result.UsesBuffer |= !IsOnStack;
      Cells.push_back(IsOnStack ? define("alloca i32") : nextOutput());
      line("store i32 " + number() + ", ptr " + Cells.back());
    }
    while (Objects.size() <= NumObjects) {
      std::string Object = define("alloca %object");
      for (auto [Index, Choices] : {std::pair(1, &Callees), {2, &Cells}}) {
        std::string Address = disguise(*Choices);
        line("store ptr " + Address + ", ptr " + member(Object, Index));
      }
      Objects.push_back(Object);
    }
  }

  std::string member(StringRef Object, unsigned Index) {
    return define("getelementptr %object, ptr " + Object + ", i32 0, i32 " +
                  Twine(Index));
  }
  std::string nextOutput() {
    return define("getelementptr i32, ptr %out, i32 " + Twine(NumOutputs++));
  }
  void output(StringRef Value) {
    line("store i32 " + Value + ", ptr " + nextOutput());
  }

  /// One of two of \p Choices, by a bit of the input, after some disguises.
  std::string disguise(ArrayRef<std::string> Choices) {
    std::string Bit = define("and i32 %bits, " + Twine(1 << R.below(16)));
    std::string IsSet = define("icmp ne i32 " + Bit + ", 0");
    const std::string &IfSet = any(Choices), &IfClear = any(Choices);
    std::string Address =
        define("select i1 " + IsSet + ", ptr " + IfSet + ", ptr " + IfClear);
    for (unsigned Steps = R.below(3); Steps--;) {
      StringRef Pattern = Disguises[R.below(std::size(Disguises))];
      Result.UsesBuffer |= Pattern.contains("%spare");
      Address = expand(Pattern, Address, any(Choices));
    }
    return Address;
  }

  std::string expand(StringRef Pattern, StringRef A, StringRef B) {
    std::string Prefix = "%d" + utostr(NumNames++) + ".";
    for (size_t At; (At = Pattern.find('$')) != StringRef::npos;) {
      Result.Text += Pattern.take_front(At);
      StringRef Name = Pattern.drop_front(At + 1).take_while(isAlpha);
      Result.Text += Name == "a"   ? A.str()
                     : Name == "b" ? B.str()
                                   : Prefix + Name.str();
      Pattern = Pattern.drop_front(At + 1 + Name.size());
    }
    line(Pattern);
    return Prefix + "r";
  }

  void makeCall() {
    std::string Callee, Cell;
    if (R.oneIn(2)) {
      Callee = disguise(Callees);
      Cell = disguise(Cells);
    } else {
      std::string Object = disguise(Objects);
      Callee = define("load ptr, ptr " + member(Object, 1));
      Cell = define("load ptr, ptr " + member(Object, 2));
    }
    output(define("call i32 " + Callee + "(ptr " + Cell + ", i32 %bits)"));
  }

  Random R;
  Program Result;
  SmallVector<std::string> Callees, Cells, Objects;
  unsigned NumNames = 0, NumOutputs = 0;
};

} // namespace

Program generateProgram(StringRef Name, uint64_t Seed) {
  return Generator(Seed).generate(Name);
}

} // namespace property
