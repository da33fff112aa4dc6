// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Virtual calls through two bases, a pointer to a member, and a lambda behind a
// type-erased reference.

namespace {

struct Shape {
  virtual unsigned area() const = 0;
};
struct Scalable {
  virtual void scale(unsigned By) = 0;
};

struct Square final : Shape {
  explicit Square(unsigned Side) : Side(Side) {}
  unsigned area() const override { return Side * Side; }
  unsigned Side;
};

struct Box final : Shape, Scalable {
  Box(unsigned Width, unsigned Height) : Width(Width), Height(Height) {}
  unsigned area() const override { return Width * Height; }
  void scale(unsigned By) override { Width *= By; }
  unsigned perimeter() const { return 2 * (Width + Height); }
  unsigned Width, Height;
};

struct Callback {
  template <typename Callable>
  Callback(Callable &Target)
      : Closure(&Target), Invoke([](void *Erased, unsigned X) {
          return (*static_cast<Callable *>(Erased))(X);
        }) {}
  void *Closure;
  unsigned (*Invoke)(void *, unsigned);
};

[[gnu::noinline]] unsigned measure(const Shape &S) { return S.area(); }
[[gnu::noinline]] void grow(Scalable &S, unsigned By) { S.scale(By); }
[[gnu::noinline]] unsigned ask(const Box &B, unsigned (Box::*Query)() const) {
  return (B.*Query)();
}
[[gnu::noinline]] unsigned twice(Callback F, unsigned X) {
  return F.Invoke(F.Closure, F.Invoke(F.Closure, X));
}

} // namespace

extern "C" void k(const unsigned *In, unsigned *Out) {
  Square Tile(In[0]);
  Box Door(In[1], In[2]);
  grow(Door, In[3]);
  Out[0] = measure(Tile);
  Out[1] = measure(Door);
  Out[2] = ask(Door, In[0] & 1 ? &Box::perimeter : &Box::area);
  Out[3] = ask(Door, In[0] & 1 ? &Box::area : &Box::perimeter);
  auto Count = [&](unsigned X) { return Out[4] += X; };
  auto Scale = [By = In[3]](unsigned X) { return X * By; };
  Out[5] = twice(Count, In[1]) + twice(Scale, In[2]);
}
