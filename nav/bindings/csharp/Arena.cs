using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Flownav;

// Copies of the strings and arrays that a call passes to the library. They are outside the managed
// heap, so they make no garbage, and the Call frees them.
internal static unsafe class Arena
{
    // An array of parts can hold itself. Both are well past what the library accepts.
    private const int MaxDepth = 128;
    private const int MaxNestedItems = 1 << 20;

    private static readonly UTF8Encoding StrictUtf8 = new(false, throwOnInvalidBytes: true);

    [ThreadStatic] private static List<IntPtr>? blocks;
    [ThreadStatic] private static int depth;
    [ThreadStatic] private static long nestedItems;

    public static int Mark => (blocks ??= new List<IntPtr>(16)).Count;

    public static void Release(int mark)
    {
        List<IntPtr> taken = blocks!;
        for (int i = mark; i < taken.Count; ++i) Marshal.FreeHGlobal(taken[i]);
        taken.RemoveRange(mark, taken.Count - mark);
        depth = 0;
        nestedItems = 0;
    }

    public static T* Take<T>(int count) where T : unmanaged
    {
        if (count == 0) return null;
        IntPtr block = Marshal.AllocHGlobal((IntPtr)((long)count * sizeof(T)));
        blocks!.Add(block);
        return (T*)block;
    }

    // Room for structs that may themselves hold arrays. Ascend follows once they are written.
    public static T* Descend<T>(int count) where T : unmanaged
    {
        if (depth > 0) nestedItems += count;
        if (++depth > MaxDepth || nestedItems > MaxNestedItems)
        {
            throw new FlownavException(ResultCode.InvalidArgument,
                "a compound holds itself, or has too many parts", null);
        }
        return Take<T>(count);
    }

    public static void Ascend() => --depth;

    public static T* Copy<T>(ReadOnlySpan<T> items) where T : unmanaged
    {
        T* copy = Take<T>(items.Length);
        items.CopyTo(new Span<T>(copy, items.Length));
        return copy;
    }

    public static byte* Text(string? text)
    {
        if (text == null) return null;
        if (text.Contains('\0')) throw new ArgumentException("Text must not hold the character U+0000.");
        int length = StrictUtf8.GetByteCount(text);
        byte* copy = Take<byte>(length + 1);
        StrictUtf8.GetBytes(text, new Span<byte>(copy, length));
        copy[length] = 0;
        return copy;
    }

    public static byte** Texts(ReadOnlySpan<string> texts)
    {
        var copies = (byte**)Take<IntPtr>(texts.Length);
        for (int i = 0; i < texts.Length; ++i) copies[i] = Text(texts[i]);
        return copies;
    }
}

// Copies what the library has lent into the managed heap.
internal static unsafe class Lent
{
    public static string Text(byte* text) => Marshal.PtrToStringUTF8((IntPtr)text) ?? "";

    public static string[] Texts(byte** texts, uint count)
    {
        var copies = new string[count];
        for (int i = 0; i < copies.Length; ++i) copies[i] = Text(texts[i]);
        return copies;
    }

    public static T[] Array<T>(void* items, uint count) where T : unmanaged =>
        new ReadOnlySpan<T>(items, (int)count).ToArray();
}
