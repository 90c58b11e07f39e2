// Runs each public static method whose name ends in "Test". A test framework would be a package, and
// these tests run with no network.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;

namespace Flownav.Tests
{
    public static class Runner
    {
        public static int Main(string[] arguments)
        {
            switch (arguments.FirstOrDefault())
            {
                case null: return RunTests();
                case "game_loop": GameLoop.Main(); return 0;
                case "read_agents": ReadAgents.Main(); return 0;
                case "scene": Programs.PlayScene(); return 0;
                case "replay": Programs.Replay(arguments[1], arguments[2], int.Parse(arguments[3])); return 0;
                default: throw new ArgumentException($"There is no program {arguments[0]}.");
            }
        }

        private static int RunTests()
        {
            MethodInfo[] tests = typeof(Runner).Assembly.GetExportedTypes()
                .SelectMany(type => type.GetMethods()).Where(method => method.Name.EndsWith("Test")).ToArray();
            int failed = 0;
            foreach (MethodInfo test in tests)
            {
                try
                {
                    test.Invoke(null, null);
                }
                catch (TargetInvocationException failure)
                {
                    ++failed;
                    Console.WriteLine($"FAILED {test.Name}: {failure.InnerException}");
                }
            }
            Console.WriteLine($"{tests.Length - failed} of {tests.Length} tests passed");
            return failed == 0 && tests.Length > 0 ? 0 : 1;
        }
    }

    internal static class Expect
    {
        public static void Equal<T>(T found, T wanted)
        {
            if (!EqualityComparer<T>.Default.Equals(found, wanted))
                throw new InvalidDataException($"found {found}, and wanted {wanted}");
        }

        public static void True(bool condition) => Equal(condition, true);

        public static void Items<T>(IEnumerable<T> found, params T[] wanted) =>
            Equal(string.Join(", ", found), string.Join(", ", wanted));

        public static T Throws<T>(Action action) where T : Exception
        {
            try
            {
                action();
            }
            catch (T thrown)
            {
                return thrown;
            }
            throw new InvalidDataException($"nothing was thrown, and {typeof(T).Name} was wanted");
        }

        public static void Refused(ResultCode code, string cause, Action action)
        {
            FlownavException thrown = Throws<FlownavException>(action);
            if (thrown.Code != code || !thrown.Message.Contains(cause))
                throw new InvalidDataException($"found {thrown.Code} ({thrown.Message}), and wanted {code} ({cause})");
        }
    }
}
