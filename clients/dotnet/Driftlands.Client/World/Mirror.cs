using System;
using System.Collections.Generic;
using System.Linq;
using Driftlands.Client.Documents;
using Driftlands.Client.Wire;

namespace Driftlands.Client
{
    /// <summary>
    /// The host's world, as this client has been told it. Nothing here is predicted. Between connections it keeps the
    /// last picture, and the next snapshot replaces that whole.
    /// </summary>
    public sealed class Mirror
    {
        private const double StepsPerUnit = 64;

        private readonly Callbacks _calls;
        private readonly Dictionary<uint, GearRow> _gear = new();
        private SharedContent? _content;
        private Snapshot? _snapshot;
        private Ground? _ground;

        internal Mirror(Records records, Outcomes outcomes, Callbacks calls)
        {
            _calls = calls;
            Lands = new Lands(Rows.LandRow, calls);
            records.State += Apply;
            records.Spawn += spawn => Spawns.Store(spawn, calls);
            records.Despawn += despawn =>
            {
                Rows.RemoveBody(despawn.NetworkId, calls);
                Spawns.Remove(despawn.NetworkId, calls);
            };
            outcomes.CarrySync += (sync, _) => Bag = sync.Stacks;
            outcomes.ItemsLost += (loss, _) => Lost = loss.Stacks;
            outcomes.CraftCommitted += (craft, _) =>
            {
                foreach (var piece in craft.Gear) _gear[piece.Gear] = piece;
            };
            Rows.StructureRow.Added += row => Ground.Cover(row);
            Rows.StructureRow.Removed += row => Ground.Uncover(row);
            Rows.StructureRow.Changed += (old, row) =>
            {
                Ground.Uncover(old);
                Ground.Cover(row);
            };
        }

        /// <summary>Every row, with an event for each change.</summary>
        public Rows Rows { get; } = new();

        /// <summary>Every body, by its network id. Its rows follow its Spawn.</summary>
        public Table<uint, Spawn> Spawns { get; } = new(spawn => spawn.NetworkId);

        /// <summary>The shape of what is at each socket.</summary>
        public Lands Lands { get; }

        /// <summary>The latest tick that the host has told of.</summary>
        public uint Tick { get; private set; }

        /// <summary>The player's own bag. Worn gear is not in it.</summary>
        public IReadOnlyList<ItemStack> Bag { get; private set; } = Array.Empty<ItemStack>();

        /// <summary>What the player's last death took, until they dismiss it.</summary>
        public IReadOnlyList<ItemStack> Lost { get; private set; } = Array.Empty<ItemStack>();

        /// <summary>The story of each piece of gear, by its id.</summary>
        public IReadOnlyDictionary<uint, GearRow> Gear => _gear;

        /// <summary>Every name and number of the game. It is there from the first join on.</summary>
        public SharedContent Content => _content ?? throw NotYet();

        /// <summary>The world at the moment of the latest join.</summary>
        public Snapshot Snapshot => _snapshot ?? throw NotYet();

        /// <summary>What can be walked on. It is there from the first join on.</summary>
        public Ground Ground => _ground ?? throw NotYet();

        /// <summary>Where the host last said a body is, or null. Draw it where <see cref="Playback"/> says.</summary>
        public Point? PositionOf(uint body) => Rows.Transform.Find(body) is { } at ? new Point(at.X, at.Y) : null;

        /// <summary>How many of an item the bag holds.</summary>
        public int Carried(string item)
        {
            var (number, count) = (Content.Index.Items.NumberOf(item), 0);
            for (var i = 0; i < Bag.Count; i++) count += Bag[i].Item == number ? Bag[i].Count : 0;
            return count;
        }

        /// <summary>The nodes of every docked land that have swings left.</summary>
        public IEnumerable<NodeSpot> Nodes() =>
            Lands.Docked.SelectMany(land => land.Nodes).Where(node => Rows.NodeRow.Find((uint)node.Id)?.Swings > 0);

        /// <summary>The chests that a player here can use, and that pay for what they make.</summary>
        public IEnumerable<ChestRow> ChestsInReach(Point here) => Rows.ChestRow.Where(chest =>
            Rows.StructureRow.Find(chest.Instance) is { } row
            && new Point(row.X + row.Width / 2.0, row.Y + row.Height / 2.0) is var middle
            && here.DistanceTo(middle) <= Content.Player.UseRange);

        /// <summary>The enemies that are alive and above ground, with where each is and its radius.</summary>
        public IEnumerable<(EnemyRow Row, Point Position, double Radius)> Enemies()
        {
            foreach (var row in Rows.EnemyRow)
            {
                if (row.Phase == Phase.Dead || PositionOf(row.Id) is not { } at
                    || Content.EnemyAt(row.Enemy) is not { } look)
                    continue;
                var isUnderground = look.Buried
                    && (look.Hazard || row.Phase is not (Phase.Attack or Phase.Recover or Phase.Staggered));
                if (!isUnderground) yield return (row, at, look.Radius);
            }
        }

        /// <summary>Forgets everything, and starts again from a snapshot.</summary>
        internal void Begin(SharedContent content, Snapshot snapshot)
        {
            Rows.Clear(_calls);
            Spawns.Clear(_calls);
            Lands.Clear();
            (_content, _snapshot, _ground) = (content, snapshot, new Ground(content, Lands));
            Tick = (uint)snapshot.Tick;
            Bag = Lost = Array.Empty<ItemStack>();
            _gear.Clear();
            foreach (var piece in snapshot.Gear) _gear[(uint)piece.Gear] = AsRow(piece, content.Index);
        }

        private static InvalidOperationException NotYet() =>
            new("The client has not joined yet. Wait for IsReady, or Joined.");

        private static GearRow AsRow(SentGear piece, IndexTables index) => new(
            (uint)piece.Gear,
            index.Recipes.NumberOrNone(piece.Recipe),
            PlayerId.Parse(piece.Crafter),
            index.Lands.NumberOrNone(piece.Land),
            piece.Traits.Select(index.Traits.NumberOrNone).ToArray());

        private void Apply(State state)
        {
            Tick = state.Tick;
            for (var runs = new WireReader(state.Runs); runs.Left > 0;)
            {
                var run = runs.Frame(out var tag);
                while (run.Left > 0 && TryApply(tag, ref run)) { }
            }
        }

        /// <summary>False for a later host's kind of row, whose run is skipped.</summary>
        private bool TryApply(byte tag, ref WireReader run)
        {
            switch (tag)
            {
                case Step.Tag:
                    var step = Step.Read(ref run);
                    var from = Rows.Transform.Find(step.Id)
                        ?? throw new MalformedException($"a Step names body {step.Id}, which has no Transform");
                    double x = from.X + step.Dx / StepsPerUnit, y = from.Y + step.Dy / StepsPerUnit;
                    Rows.Transform.Store(new Transform(step.Id, x, y, step.Facing), _calls);
                    return true;
                case Removed.Tag:
                    var removal = Removed.Read(ref run);
                    Rows.Remove(removal.Kind, removal.Key, _calls);
                    return true;
                default:
                    return Rows.TryStore(tag, ref run, _calls);
            }
        }
    }
}
