using System;
using System.Runtime.ExceptionServices;
using Driftlands.Client.Wire;

namespace Driftlands.Client
{
    /// <summary>
    /// Runs the game's handlers. The host sends each change once, so a handler that throws must not cost the
    /// rest of a message: the first exception is kept until the client has finished.
    /// </summary>
    internal sealed class Callbacks
    {
        private ExceptionDispatchInfo? _thrown;

        public void Run(Action? handlers)
        {
            try { handlers?.Invoke(); }
            catch (Exception exception) when (exception is not MalformedException) { Keep(exception); }
        }

        public void Run<T>(Action<T>? handlers, T value)
        {
            try { handlers?.Invoke(value); }
            catch (Exception exception) when (exception is not MalformedException) { Keep(exception); }
        }

        public void Run<T1, T2>(Action<T1, T2>? handlers, T1 first, T2 second)
        {
            try { handlers?.Invoke(first, second); }
            catch (Exception exception) when (exception is not MalformedException) { Keep(exception); }
        }

        public void Rethrow()
        {
            var thrown = _thrown;
            _thrown = null;
            thrown?.Throw();
        }

        private void Keep(Exception exception) => _thrown ??= ExceptionDispatchInfo.Capture(exception);
    }
}
