using System;
using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;

namespace Driftlands.Client
{
    /// <summary>Conditions that are being awaited. Each is tried once a tick, on the game's thread.</summary>
    internal sealed class Waits
    {
        private readonly List<(Func<bool>, TaskCompletionSource<bool>, CancellationToken)> _waits = new();
        private Exception? _ending;

        public Task Add(Func<bool> condition, CancellationToken cancel)
        {
            if (_ending != null) return Task.FromException(_ending);
            var done = new TaskCompletionSource<bool>();
            _waits.Add((condition, done, cancel));
            return done.Task;
        }

        /// <summary>With no body, a wait can only be cancelled.</summary>
        public void Step(bool hasBody)
        {
            // Backward, so that a wait which the awaiting code adds is left for the next tick.
            for (var i = _waits.Count - 1; i >= 0 && _ending == null; i--)
            {
                var (condition, done, cancel) = _waits[i];
                try
                {
                    if (cancel.IsCancellationRequested) done.SetCanceled();
                    else if (hasBody && condition()) done.TrySetResult(true);
                }
                catch (Exception exception)
                {
                    done.TrySetException(exception);
                }
                if (done.Task.IsCompleted) _waits.RemoveAt(i);
            }
        }

        /// <summary>Every wait throws this, and so will any that is added.</summary>
        public void End(Exception ending)
        {
            _ending = ending;
            foreach (var (_, done, _) in _waits) done.TrySetException(ending);
        }
    }
}
