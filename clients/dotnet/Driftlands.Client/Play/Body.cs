using System;
using Driftlands.Client.Documents;
using Driftlands.Client.Wire;

namespace Driftlands.Client
{
    /// <summary>The player's own body, which the client moves and the host only hears about.</summary>
    public sealed class Body
    {
        private readonly Mirror _mirror;
        private Burst _dash, _blink, _push;
        private Point _lastPosition, _blinked, _heading, _aim = new(1, 0);
        private int _blinkNumber;

        internal Body(Mirror mirror) => _mirror = mirror;

        /// <summary>Whose it is, as the host's Welcome says.</summary>
        public PlayerId Player { get; internal set; }

        /// <summary>Where it is, as of the last tick.</summary>
        public Point Position { get; private set; }

        /// <summary>Where to draw it in this frame: part of the way through its last step.</summary>
        public Point Shown { get; private set; }

        /// <summary>How fast it walks, in units a second.</summary>
        public Point Velocity { get; private set; }

        /// <summary>
        /// The stick. It keeps walking this way, at full speed if this is 1 long or more. (0, 0) stops.
        /// </summary>
        public Point Heading
        {
            get => _heading;
            set => _heading = FiniteLength(value) > 1 ? value.Unit : value;
        }

        /// <summary>The way from the body to the reticle. One with no length is ignored.</summary>
        public Point Aim
        {
            get => _aim;
            set => _aim = FiniteLength(value) > 1e-3 ? value : _aim;
        }

        /// <summary>Whether the player can move and act.</summary>
        public bool IsAlive => _mirror.Rows.VitalsRow.Find(Player)?.Life == Life.Alive;

        /// <summary>Whether a dash is carrying it.</summary>
        public bool IsDashing => _dash.Ticks > 0;

        /// <summary>The player's frame, which sets how it moves.</summary>
        public PlayerFrame Frame => Content.FrameAt(_mirror.Rows.PlayerRow.Find(Player)?.Frame ?? Names.None);

        private SharedContent Content => _mirror.Content;

        /// <summary>Puts the reticle on a place. It keeps that offset as the body moves.</summary>
        public void AimAt(Point place) => Aim = place - Position;

        /// <summary>Be here at once, at rest, whatever is in the way.</summary>
        internal void Place(Point place)
        {
            Position = Shown = _lastPosition = place;
            Halt();
        }

        internal void StartDash() =>
            _dash = Spread((Heading.IsZero ? Aim : Heading).Unit * (Frame.DashSpeed * Frame.DashS), Frame.DashS);

        /// <summary>Returns what <see cref="UndoBlink"/> knows it by.</summary>
        internal int StartBlink(double distance, double speed)
        {
            (_blink, _blinked) = (Spread(Aim.Unit * distance, speed > 0 ? distance / speed : 0), default);
            return ++_blinkNumber;
        }

        /// <summary>Goes back by as much as it moved, unless the body has been put elsewhere since.</summary>
        internal void UndoBlink(int number)
        {
            if (number == _blinkNumber) _blink = Spread(_blinked * -1, Content.Client.BlinkReturnS);
        }

        internal void Push(Point by) => _push = Spread(by + _push.Step * _push.Ticks, Content.Client.PushS);

        internal void Step()
        {
            _lastPosition = Position;
            if (!IsAlive) Halt();
            else if (_mirror.Lands.AwaitsLayout) return;
            else if (_mirror.Ground.Fits(Position, Content.Player.Radius)) Move();
            else EaseOut();
        }

        internal void Show(double shareOfStep) => Shown = _lastPosition.Between(Position, shareOfStep);

        private static double FiniteLength(Point way) =>
            double.IsFinite(way.Length) ? way.Length : throw new ArgumentException("A heading or aim must be finite.");

        private void Move()
        {
            var (ground, radius, frame) = (_mirror.Ground, Content.Player.Radius, Frame);
            Velocity = Velocity.Approach(Heading * frame.Speed, frame.Acceleration * Content.TickS);
            var isBlinking = _blink.Ticks > 0 && !IsDashing;
            var step = IsDashing ? _dash.Step
                : isBlinking ? _blink.Step
                : ground.RoundCorner(Position, Velocity * Content.TickS, Heading, radius, Content.Client);
            Position = ground.Slide(Position, step + _push.Step, radius);
            if (isBlinking) _blinked += Position - _lastPosition;
            (_dash, _blink, _push) = (_dash.Aged, _blink.Aged, _push.Aged);
        }

        /// <summary>From under a new structure, or off the end of a causeway that has left.</summary>
        private void EaseOut()
        {
            Halt();
            var goal = _mirror.Ground.NearestFreeSpot(Position, Content.Client.FreeCellSearch)
                ?? Point.Of(Content.Home.Respawn);
            Position = Position.Approach(goal, Content.Client.EaseOutSpeed * Content.TickS);
        }

        private void Halt()
        {
            Velocity = default;
            _dash = _blink = _push = default;
            _blinkNumber++;
        }

        private Burst Spread(Point whole, double seconds)
        {
            var ticks = Math.Max(1, Content.Ticks(seconds));
            return new Burst(whole * (1.0 / ticks), ticks);
        }

        /// <summary>A dash, blink or push: the same step on each of some ticks.</summary>
        private readonly struct Burst
        {
            public Burst(Point step, int ticks) => (Step, Ticks) = (step, ticks);

            public Point Step { get; }

            public int Ticks { get; }

            public Burst Aged => Ticks > 1 ? new(Step, Ticks - 1) : default;
        }
    }
}
