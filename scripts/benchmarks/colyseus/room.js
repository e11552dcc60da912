// What a Colyseus user would write for the benchmark's work: five players and eight moving enemies
// to a room, at 50 Hz. Run `node room.js`; it listens on loopback and prints {"port": N}.
//
// Join the room "world". Send "pose" with {x, y, facing}, and "command" with {seq}, which is
// answered on the next tick by "answer" with {seq}.

const { Room, Server } = require("@colyseus/core");
const { schema } = require("@colyseus/schema");
const { WebSocketTransport } = require("@colyseus/ws-transport");

const TICK_MS = 20;
const PLAYERS = 5;
const ENEMIES = 8;
const ENEMY_UNITS_PER_S = 3;
const ENEMY_ORBIT_UNITS = 6;

const Entity = schema({ x: "float32", y: "float32", facing: "uint8", phase: "uint8" });
const State = schema({ players: { map: Entity }, enemies: { array: Entity } });

const newEntity = () => new Entity({ x: 0, y: 0, facing: 0, phase: 0 });

class World extends Room {
  maxClients = PLAYERS;
  patchRate = TICK_MS;
  commands = [];

  onCreate() {
    this.state = new State();
    for (let i = 0; i < ENEMIES; i++) this.state.enemies.push(newEntity());
    this.onMessage("pose", (client, { x, y, facing }) => {
      const player = this.state.players.get(client.sessionId);
      player.x = x;
      player.y = y;
      player.facing = facing;
    });
    this.onMessage("command", (client, { seq }) => this.commands.push({ client, seq }));
    this.setSimulationInterval(() => this.tick(), TICK_MS);
  }

  onJoin(client) {
    this.state.players.set(client.sessionId, newEntity());
  }

  onLeave(client) {
    this.state.players.delete(client.sessionId);
  }

  tick() {
    const elapsedS = this.clock.elapsedTime / 1000;
    this.state.enemies.forEach((enemy, index) => {
      const angle = index + (elapsedS * ENEMY_UNITS_PER_S) / ENEMY_ORBIT_UNITS;
      enemy.x = ENEMY_ORBIT_UNITS * Math.cos(angle);
      enemy.y = ENEMY_ORBIT_UNITS * Math.sin(angle);
      enemy.facing = Math.floor((angle / Math.PI) * 128) % 256;
      enemy.phase = Math.floor(elapsedS + index) % 4;
    });
    for (const { client, seq } of this.commands.splice(0)) client.send("answer", { seq });
  }
}

const transport = new WebSocketTransport();
const server = new Server({ transport, greet: false });
server.define("world", World);
server.listen(0, "127.0.0.1").then(() => {
  console.log(JSON.stringify({ port: transport.server.address().port }));
});
