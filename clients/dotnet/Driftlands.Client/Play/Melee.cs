using System;
using System.Linq;
using Driftlands.Client.Documents;
using Driftlands.Client.Wire;

namespace Driftlands.Client
{
    /// <summary>Strikes and dashes, and their timers. One that the host is sure to reject is rejected unsent.</summary>
    public sealed class Melee
    {
        private readonly Mirror _mirror;
        private readonly Body _body;
        private readonly Outbox _outbox;
        private readonly Timing _timing;
        private readonly Func<double, Ticket?> _refusal;
        private Ticket? _swing;
        private uint _swings, _dashes;
        private double _swingLandsS, _strikeReadyS, _dashReadyS;

        internal Melee(Mirror mirror, Body body, Outbox outbox, Timing timing, Func<double, Ticket?> refusal) =>
            (_mirror, _body, _outbox, _timing, _refusal) = (mirror, body, outbox, timing, refusal);

        /// <summary>How long until a strike can be pressed. A rejected one costs no wait.</summary>
        public double StrikeWaitS =>
            _swing is { IsAnswered: true, IsAccepted: false }
                ? 0
                : _timing.LeftS(Math.Max(_strikeReadyS, _swingLandsS));

        /// <summary>How long until a dash can be pressed.</summary>
        public double DashWaitS => _timing.LeftS(_dashReadyS);

        /// <summary>Swings along the aim. An enemy in the arc wins over a node.</summary>
        public Ticket Strike()
        {
            if (_refusal(StrikeWaitS) is { } refused) return refused;
            var (content, here, aim) = (_mirror.Content, _body.Position, _body.Aim.Unit);
            var (reach, arcDeg) = (content.Player.Strike.Range, content.Player.Strike.ArcDeg);
            if (_mirror.Enemies().Any(enemy => Geometry.InArc(here, aim, reach, arcDeg, enemy.Position, enemy.Radius)))
                return Swing(Target.Hostile, 0);
            var tip = here + aim * Math.Min(reach, _body.Aim.Length);
            var node = _mirror.Nodes()
                .Where(each => here.DistanceTo(each.Middle) <= reach)
                .Where(each => Geometry.InArc(here, aim, reach, arcDeg, each.Middle, content.Client.NodeAimRadius))
                .OrderBy(each => tip.DistanceTo(each.Middle))
                .FirstOrDefault();
            return node == null ? Swing(Target.Nothing, 0) : Swing(Target.Node, (uint)node.Id);
        }

        /// <summary>Swings at this node, whatever else is near.</summary>
        public Ticket Harvest(NodeSpot node)
        {
            _body.AimAt(node.Middle);
            return _refusal(StrikeWaitS) ?? Swing(Target.Node, (uint)node.Id);
        }

        /// <summary>Dashes along the heading or, from a standstill, the aim. It cancels a strike's windup.</summary>
        public Ticket Dash()
        {
            if (_refusal(DashWaitS) is { } refused) return refused;
            if (_swing is { IsAnswered: false } && _timing.LeftS(_swingLandsS) > 0)
            {
                _swingLandsS = 0;
                _outbox.Submit(new StrikeRevoke(_swings));
            }
            _dashReadyS = After(_body.Frame.DashCooldownS);
            _body.StartDash();
            return _outbox.Submit(new DashStarted(++_dashes));
        }

        private Ticket Swing(Target target, uint node)
        {
            var (strike, aim) = (_mirror.Content.Player.Strike, _body.Aim.Unit);
            var windupS = (target == Target.Node ? strike.HarvestWindupS : null) ?? strike.WindupS;
            (_swingLandsS, _strikeReadyS) = (After(windupS), After(strike.CooldownS));
            return _swing = _outbox.Submit(new StrikeResolve(++_swings, (float)aim.X, (float)aim.Y, target, node));
        }

        /// <summary>That long from now, in whole ticks, as the host counts it.</summary>
        private double After(double seconds) => _timing.NowS + _mirror.Content.Ticks(seconds) * _timing.TickS;
    }
}
