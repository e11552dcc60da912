// The client's real connection and session, with no page around them. The test owns the clock
// and the socket, and calls `step` once a tick.
async ([schema, ticket]) => {
  const { Codec } = await import("/js/net/codec.js");
  const { Connection } = await import("/js/net/connection.js");
  const { Session } = await import("/js/play/session.js");
  const { composeScene } = await import("/js/play/compose.js");

  localStorage.clear(); // or it would offer one test's content to the next test's host
  let [nowMs, socket, eachSecond] = [0];
  const [sent, cues, refusals] = [[], [], []];
  performance.now = () => nowMs;
  window.setInterval = (callback) => (eachSecond = callback);
  window.WebSocket = class {
    static OPEN = 1;
    readyState = 1;
    bufferedAmount = 0;
    send = (bytes) => sent.push([...bytes]);
    constructor() {
      socket = this;
    }
  };

  const codec = new Codec(schema);
  const audience = {
    cue: (cue) => cues.push(cue),
    tell: (event) => event.type === "Refused" && refusals.push(event.words),
  };
  const connection = new Connection(codec, ticket, { rttMs: 0, jitterMs: 0 }, {
    welcomed(welcome, content, snapshot) {
      window.session = new Session(codec, connection, { welcome, content, snapshot, nowMs }, audience);
    },
    received: (record) => session.receive(record, nowMs),
    changed() {},
  });
  window.session = null;
  socket.onopen();

  const numbers = new Map(); // names each projectile object, so that a test can follow it
  const numberOf = (object) => numbers.set(object, numbers.get(object) ?? numbers.size).get(object);

  window.step = async (atMs, messages, { move, aim, held, pressed }) => {
    for (const bytes of messages) socket.onmessage({ data: Uint8Array.from(bytes).buffer });
    const elapsedMs = atMs - nowMs;
    nowMs = atMs;
    if (nowMs % 1000 < elapsedMs) eachSecond();
    const point = ([x, y]) => ({ x, y });
    const intent = { move: point(move), aim: point(aim), held: new Set(held), pressed: new Set(pressed) };
    session?.advance(intent, nowMs, elapsedMs);
    await null; // lets the outbox flush
    const scene = session?.joined && composeScene(session, nowMs, {});
    const seen = scene && {
      at: [session.body.at.x, session.body.at.y],
      shown: [scene.focus.x, scene.focus.y],
      players: scene.players,
      effects: scene.effects,
      enemies: scene.enemies.length,
      lands: scene.lands.map(({ stage, layout }) => `${stage} ${layout.cycle}`),
      waits_ms: [0, 1, 2, 3].map((each) => session.sparks.waitMs(each, nowMs)),
      projectiles: session.sparks.projectiles.map((it) => [numberOf(it), it.spawnId, it.adopted?.entity ?? 0]),
      strike_wait_ms: Math.max(0, session.melee.strikeReadyMs - nowMs),
      dash_wait_ms: Math.max(0, session.melee.dashReadyMs - nowMs),
      largest_jump: session.playback.largestJump,
    };
    return JSON.stringify([sent.splice(0), cues.splice(0), refusals.splice(0), seen || null]);
  };
}
