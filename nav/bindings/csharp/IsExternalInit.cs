namespace System.Runtime.CompilerServices;

// The compiler needs this for records, and .NET Standard 2.1 lacks it.
internal static class IsExternalInit { }
