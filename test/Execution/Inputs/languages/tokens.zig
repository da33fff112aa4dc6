// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// An interface of two pointers, error unions, a packed struct, integers of odd
// widths and a vector of five lanes.

const Sink = struct {
    context: *anyopaque,
    put: *const fn (*anyopaque, u32) error{Full}!void,
};

const Sum = struct {
    total: u12 = 0,
    fn put(context: *anyopaque, x: u32) error{Full}!void {
        const self: *Sum = @ptrCast(@alignCast(context));
        self.total +%= @truncate(x *% 1000);
    }
};

const Queue = struct {
    items: [3]u32 = .{ 0, 0, 0 },
    length: u2 = 0,
    fn put(context: *anyopaque, x: u32) error{Full}!void {
        const self: *Queue = @ptrCast(@alignCast(context));
        if (self.length == self.items.len) return error.Full;
        self.items[self.length] = x;
        self.length += 1;
    }
};

const Token = packed struct(u24) { odd: bool, kind: u3, value: u20 };

noinline fn drain(sink: Sink, words: []const u32) ?usize {
    for (words, 0..) |word, index| sink.put(sink.context, word) catch return index;
    return null;
}

export fn k(in: *const [4]u32, out: *[6]u32) void {
    var sum = Sum{};
    var queue = Queue{};
    out[0] = @intCast(drain(.{ .context = &sum, .put = Sum.put }, in) orelse 99);
    out[1] = @intCast(drain(.{ .context = &queue, .put = Queue.put }, in) orelse 99);
    out[2] = sum.total;
    out[3] = queue.items[in[3] % 3];
    out[4] = @as(u24, @bitCast(Token{ .odd = in[0] & 1 == 1, .kind = @truncate(in[1]), .value = @truncate(in[2]) }));
    const lanes: @Vector(5, u32) = .{ in[0], in[1], in[2], in[3], 11 };
    out[5] = @reduce(.Add, lanes * lanes);
}
