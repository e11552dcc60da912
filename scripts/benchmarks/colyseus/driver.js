// The load, the same for either host: each player sends 50 poses and 5 commands a second.
//
//     node driver.js '{"host": "driftlands", "port": 7777, "codes": [...], "centre": [x, y], ...}'
//
// Prints a line when the warm-up is over, and the measurements when the time is up.

const { setTimeout: sleep } = require("node:timers/promises");
const { Client } = require("colyseus.js");
const WebSocket = require("ws");

const plan = JSON.parse(process.argv[2]);
const PLAYERS = 5;
const POSE_MS = 20;
const COMMAND_MS = 200;
const JOIN_TIMEOUT_MS = 60_000;
const ORBIT_UNITS = 7;
const UNITS_PER_S = 5.5;

const record = (type, body) => Buffer.concat([Buffer.from([type, body.length, 0]), body]);

function pack(...fields) {
  const parts = fields.map(([type, value]) => {
    if (type === "raw") return value;
    const part = Buffer.alloc({ UInt8: 1, UInt16LE: 2, UInt32LE: 4, FloatLE: 4 }[type]);
    part[`write${type}`](value);
    return part;
  });
  return Buffer.concat(parts);
}

// Each second: a strike, a dash, a strike, a discard and a Spark. The discard must be saved.
function driftlandsCommand(seq, { aimX, aimY }) {
  const aim = [["FloatLE", aimX], ["FloatLE", aimY]];
  const strike = [2, pack(["UInt32LE", seq], ...aim, ["UInt8", 1], ["UInt32LE", 0])];
  return [
    strike,
    [4, pack(["UInt32LE", seq])],
    strike,
    [11, pack(["UInt16LE", plan.item], ["UInt32LE", 0], ["UInt16LE", 1])],
    [16, pack(["UInt8", 0], ["UInt16LE", seq % 4096])],
  ][seq % 5];
}

function joinDriftlands(code, seat, onAnswer) {
  const socket = new WebSocket(`ws://127.0.0.1:${plan.port}/ws`, { perMessageDeflate: false });
  const submit = (seq, [kind, payload]) =>
    socket.send(
      record(2, pack(["UInt8", kind], ["UInt32LE", seq], ["UInt8", payload.length], ["raw", payload])),
    );
  const pose = record(3, Buffer.alloc(18));
  const player = {
    tcp: () => socket._socket,
    pose: ({ x, y, aimX, aimY }) => {
      [x, y, aimX, aimY].forEach((value, field) => pose.writeFloatLE(value, 3 + 4 * field));
      socket.send(pose); // which copies it, to mask it
    },
    command: (seq, aim) => submit(seq, driftlandsCommand(seq, aim)),
  };
  socket.on("close", (code) => fail(`the host closed a connection with ${code}`));
  socket.on("open", () => {
    const identity = Buffer.concat([Buffer.alloc(16, seat + 1), Buffer.from(code)]);
    socket.send(record(1, pack(["UInt16LE", 1], ["raw", identity], ["UInt32LE", 0])));
  });
  return new Promise((joined) =>
    socket.on("message", (message) => {
      for (let at = 0; at < message.length; at += 3 + message.readUInt16LE(at + 1)) {
        const [type, kind] = [message[at], message[at + 3]];
        const isLastChunk = () => message.readUInt16LE(at + 4) + 1 === message.readUInt16LE(at + 6);
        if (type === 0x82 && kind === 2 && isLastChunk()) submit(1, [1, Buffer.alloc(16)]);
        if (type === 0x83 && (kind === 1 || kind === 5)) {
          const seq = message.readUInt32LE(at + 7);
          if (seq === 1) joined(player);
          else onAnswer(seq, kind === 5);
        }
      }
    }),
  );
}

async function joinColyseus(_code, _seat, onAnswer) {
  const room = await new Client(`ws://127.0.0.1:${plan.port}`).joinOrCreate("world");
  room.onMessage("answer", ({ seq }) => onAnswer(seq, true));
  room.onLeave((code) => fail(`the host closed a connection with ${code}`));
  return {
    tcp: () => room.connection.transport.ws._socket,
    pose: ({ x, y, aimX, aimY }) =>
      room.send("pose", { x, y, facing: Math.round((Math.atan2(aimY, aimX) / Math.PI) * 128) & 255 }),
    command: (seq) => room.send("command", { seq }),
  };
}

function fail(why) {
  console.error(why);
  process.exit(1);
}

// On absolute deadlines, from a random phase, as players' machines are not in step.
function every(periodMs, spreadMs, act) {
  let due = performance.now() + Math.random() * periodMs;
  const arm = () => setTimeout(run, due + Math.random() * spreadMs - performance.now());
  const run = () => {
    act();
    due += periodMs;
    arm();
  };
  arm();
}

const nothingSeen = () => ({ latencies: [], answersTo: new Map(), rejected: 0, poses: 0 });
let seen = nothingSeen();

async function play(code, seat) {
  const sentAt = new Map();
  const join = plan.host === "colyseus" ? joinColyseus : joinDriftlands;
  const player = await join(code, seat, (seq, accepted) => {
    seen.latencies.push(performance.now() - sentAt.get(seq));
    seen.answersTo.set(player, (seen.answersTo.get(player) ?? 0) + 1);
    seen.rejected += !accepted;
    sentAt.delete(seq);
  });
  const pose = () => {
    const angle = seat / 4 + ((performance.now() / 1000) * UNITS_PER_S) / ORBIT_UNITS;
    const [aimX, aimY] = [-Math.cos(angle), -Math.sin(angle)];
    const [x, y] = [plan.centre[0] - aimX * ORBIT_UNITS, plan.centre[1] - aimY * ORBIT_UNITS];
    return { x, y, aimX, aimY };
  };
  let seq = 1;
  every(POSE_MS, 0, () => {
    player.pose(pose());
    seen.poses++;
  });
  every(COMMAND_MS, POSE_MS * 2, () => {
    sentAt.set(++seq, performance.now());
    player.command(seq, pose());
  });
  return player;
}

// Worlds wake at even steps over a second, so that what each does once a second is not in step.
async function fill(code, world) {
  await sleep((1000 * world) / plan.codes.length);
  const players = [];
  for (let seat = 0; seat < PLAYERS; seat++) players.push(await play(code, seat));
  return players;
}

async function main() {
  const patience = setTimeout(fail, JOIN_TIMEOUT_MS, "not every player was let in");
  const players = (await Promise.all(plan.codes.map(fill))).flat();
  clearTimeout(patience);
  const bytesRead = () => players.reduce((sum, player) => sum + player.tcp().bytesRead, 0);
  await sleep(plan.warm_up_s * 1000);
  const [bytesBefore, cpuBefore] = [bytesRead(), process.cpuUsage()];
  seen = nothingSeen();
  console.log("{}");
  await sleep(plan.seconds * 1000);
  const cpu = process.cpuUsage(cpuBefore);
  const perPlayerPerS = (total) => total / players.length / plan.seconds;
  seen.latencies.sort((a, b) => a - b);
  console.log(
    JSON.stringify({
      down_bytes_per_s: perPlayerPerS(bytesRead() - bytesBefore),
      answer_p99_ms: seen.latencies[Math.floor(seen.latencies.length * 0.99)],
      poses_per_s: perPlayerPerS(seen.poses),
      answers_per_s: perPlayerPerS(seen.latencies.length),
      fewest_answers_per_s:
        Math.min(...players.map((player) => seen.answersTo.get(player) ?? 0)) / plan.seconds,
      rejected: seen.rejected,
      driver_cpu_percent: (cpu.user + cpu.system) / 1e4 / plan.seconds,
    }),
  );
}

main();
