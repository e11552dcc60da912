/**
 * What the page hands to the artist: a plain `Scene` each frame, and a `Cue` when something happens.
 * Places are in world units (cell (x, y) covers x..x+1), angles in radians from east toward south,
 * pixels are CSS pixels from the canvas's corner, and content is referred to by name.
 *
 *   render/renderer.js
 *     const renderer = new Renderer(canvas)   Size the canvas in CSS: resizing and DPI are handled.
 *     renderer.draw(scene, dtSeconds)         Once a frame. The camera follows `focus`, toward `aim`.
 *     renderer.drawTitle(dtSeconds, reducedMotion)   The title screen's backdrop; needs no content.
 *     renderer.cue(cue)
 *     renderer.toWorld(px, py), renderer.toScreen(x, y)   Both give {x, y}, as of the last draw.
 *   render/painters.js: each fills a canvas at its own `width` and `height`, so set those first.
 *     paintItem(canvas, item)                 Definitions from the content; undefined is "unknown".
 *     paintSpark(canvas, spark), paintStructure(canvas, structure), paintFrame(canvas, frame, slot)
 *     paintBadge(canvas, slot), paintMinimap(canvas, scene)
 *   render/palette.js
 *     PALETTE, playerStyle(slot) -> {colour, shape, glyph}
 *   audio/sound.js
 *     const sound = new Sound()
 *     sound.unlock()                          From any key or pointer event; silent until then.
 *     sound.setVolume(0..1), sound.update(scene or null) each frame, sound.cue(cue, scene or null)
 *
 * The renderer draws names, health bars, damage numbers, yields, marks and the reticle (so hide the
 * cursor over the canvas). Markers for off-screen friends and all other text belong to the page.
 * Nothing here changes a scene or keeps one, except that terrain is cached by the identity of
 * `content.home` and of each `layout`: pass the same objects for as long as they hold.
 */

/** @typedef {{x: number, y: number}} Point */

/**
 * The parts of the content document that are drawn, as `content/read.js` leaves them.
 * @typedef {object} Content
 * @property {Home} home
 * @property {{camera: Record<string, number>}} client
 * @property {{radius: number, build_range: number, strike: {damage: number, range: number, arc_deg: number}, combo?: {range: number, arc: number}[]}} player
 * @property {{punish: number}} [combat]
 * @property {Record<string, ItemLook>} items
 * @property {Record<string, StructureLook>} structures
 * @property {Record<string, NodeLook>} nodes
 * @property {Record<string, SparkLook>} sparks
 * @property {Record<string, FrameLook>} frames
 * @property {Record<string, EnemyLook>} enemies
 * @property {Record<string, LandLook>} lands
 * @property {Record<string, OmenLook>} [omens]
 */
/** @typedef {{position: number[], facing: string, no_build_radius: number}} Socket */
/** @typedef {{origin: number[], terrain: string[], respawn: number[], sockets: Socket[]}} Home */
/** @typedef {{title: string, colour: string, icon: string}} ItemLook */
/** @typedef {{kind: string, colour: string, width: number, height: number, tier: number, light_radius: number}} StructureLook */
/** @typedef {{look: string, colour: string, swings: number, regrow_s?: number | null}} NodeLook */
/** @typedef {{archetype: string, colour: string, range: number, radius: number, arc_deg: number, pull_speed: number, reel_speed: number, forks?: number, spread_deg?: number, pierce?: number}} SparkLook */
/** @typedef {{look: string, hp: number}} FrameLook */
/** @typedef {{style: string, reach: number, radius: number, attack_s: number, arc_deg: number, inner_radius: number, beam_deg: number, count: number}} AttackLook */
/** @typedef {{look: string, colour: string, radius: number, attacks: AttackLook[], hazard?: boolean, buried?: boolean, shield_deg?: number, forms?: {colour: string | null}[]}} EnemyLook */
/** @typedef {{palette: {ground: string, shore: string, rock: string, accent: string}, decor: string}} LandLook */
/** @typedef {{weather: string, colour: string, fog_radius: number, fog_per_lamp: number}} OmenLook */

/**
 * The land layout document, as parsed.
 * @typedef {object} Layout
 * @property {number} socket
 * @property {string} template
 * @property {number} x
 * @property {number} y
 * @property {string[]} terrain
 * @property {string | null} [omen]
 * @property {number[] | null} [shrine] Its cell.
 * @property {{id: number, kind: string, x: number, y: number}[]} nodes
 * @property {number[] | null} [lair] Its cell.
 */

/**
 * @typedef {object} SceneLand
 * @property {Layout} layout
 * @property {"arriving" | "docked" | "leaving"} stage
 * @property {boolean} [shrineIsLit] It has a mutation left for this player.
 * @property {number} progress 0 to 1 through arriving or leaving; unused when docked.
 */

/**
 * Walking is animated from how the body moves.
 * @typedef {object} ScenePlayer
 * @property {number} id The body's network id.
 * @property {number} x
 * @property {number} y
 * @property {number} facing
 * @property {number} slot 0xFFFF for the body of someone who has dropped.
 * @property {string} name
 * @property {string} frame
 * @property {boolean} own
 * @property {number} health 0 to 1.
 * @property {"alive" | "downed" | "dead"} life The dead are not drawn.
 * @property {number} [bleed] While downed: the share of the bleed-out that is left.
 * @property {number} [revive] While being revived: 0 to 1.
 * @property {string | null} [weapon] The equipped item, held unless harvesting.
 * @property {string | null} [tool] The equipped item, held while harvesting.
 * @property {string | null} [armour]
 * @property {Record<string, Partial<SparkLook>>} [sparks] How each socketed Spark differs for them.
 */

/**
 * Progress through a lunge or a lob's flight is timed here, from the change of phase.
 * @typedef {object} SceneEnemy
 * @property {number} id
 * @property {number} x
 * @property {number} y
 * @property {number} facing
 * @property {string} kind
 * @property {number} phase The wire's: idle 0, chase, telegraph, attack, recover, staggered, dead 6.
 * @property {number} progress 0 to 1 through a telegraph.
 * @property {number} attack An index into the kind's attacks.
 * @property {number} markX
 * @property {number} markY
 * @property {boolean} [exposed] Its attack hit nobody, and it is still recovering.
 * @property {number} [form] A warden's place among its kind's forms.
 */

/**
 * A Spark's projectile (predicted or not), decoy or zone.
 * @typedef {object} SceneEffect
 * @property {number} id Any number for a prediction.
 * @property {number} x
 * @property {number} y
 * @property {number} facing
 * @property {string} spark
 * @property {number} caster A player's body: a hook's line runs to it.
 * @property {number} [reeling] An enemy, or 0.
 * @property {number} [radius] In place of its Spark's.
 */

/** @typedef {{id: number, item: string, count: number, x: number, y: number, secondsLeft: number}} ScenePickup */

/**
 * (x, y) is the first cell. A null kind is a relic.
 * @typedef {{id: number, kind: string | null, x: number, y: number, width: number, height: number, open: boolean}} SceneStructure
 */

/**
 * The colours of the lenses that are set, and the lair of the last warden while it waits.
 * @typedef {{colours: string[], lair?: Point, won: boolean}} SceneLighthouse
 */

/**
 * @typedef {object} Scene
 * @property {Content} content
 * @property {SceneLand[]} lands
 * @property {{amber: number, violet: number}} tide 0 to 1 each: a land is coming, or about to go.
 * @property {{get(node: number): number | undefined}} swings A Map will do. Undefined means whole.
 * @property {SceneStructure[]} structures
 * @property {SceneLighthouse} [lighthouse]
 * @property {ScenePlayer[]} players
 * @property {SceneEnemy[]} enemies
 * @property {SceneEffect[]} effects
 * @property {import("./lairs.js").SceneLair[]} [lairs]
 * @property {ScenePickup[]} [pickups]
 * @property {Point} focus One's own body, or where it last was.
 * @property {Point | null} aim Where the reticle is; null hides it.
 * @property {{type: "enemy" | "node" | "structure", id: number} | null} referent What a strike (or use) would act on.
 * @property {{kind: string | null, x: number, y: number, ok: boolean} | null} ghost Build mode, at a first cell; a null kind is demolition.
 * @property {boolean} reducedMotion
 */

/**
 * `body` is a player's, `enemy` an enemy's network id; a null `spark` is the strike.
 * Give "swing" when a strike's windup ends, hit or miss; a "dash" cancels a windup.
 * A strike's `place` is its place in a chain, from 0. "loot" and "mend" come from a pickup at (x, y).
 * "spark" serves every archetype: it resolved at (x, y), toward or at (toX, toY).
 * "build", "demolish" and "harvest" are at the middle of the thing. "telegraph" is only heard.
 * @typedef {{type: "windup", body: number, spark: string | null, seconds: number, harvest?: boolean, place?: number}
 *   | {type: "swing" | "dash" | "downed" | "revived" | "appear" | "craft" | "hone" | "equip", body: number}
 *   | {type: "hurt", body: number, damage: number}
 *   | {type: "spark", body: number, spark: string, look?: Partial<SparkLook>, x: number, y: number, toX: number, toY: number}
 *   | {type: "hit", enemy: number, x: number, y: number, damage: number, staggered: boolean, lethal: boolean}
 *   | {type: "harvest", node: number, item: string, count: number, x: number, y: number}
 *   | {type: "loot" | "mend", body: number, item: string, amount: number, x: number, y: number}
 *   | {type: "opening", x: number, y: number}
 *   | {type: "pulse", spark: string, x: number, y: number, radius?: number}
 *   | import("./mutations.js").MutationCue
 *   | {type: "spout" | "blast", kind: string, x: number, y: number}
 *   | {type: "fuse" | "rumble" | "block", x: number, y: number}
 *   | {type: "tend", x: number, y: number, to: Point}
 *   | {type: "build" | "demolish" | "door" | "telegraph", x: number, y: number}
 *   | {type: "lens" | "light", colour?: string, x: number, y: number}
 *   | {type: "victory"}
 *   | {type: "roar" | "felled", x: number, y: number, colour: string}
 *   | {type: "mark", slot: number, x: number, y: number}
 *   | {type: "arriving" | "docked" | "leaving", socket: number}
 *   | {type: "click" | "open" | "close" | "refuse" | "chat" | "learn" | "warning"}} Cue
 */

/** An enemy's phases, as on the wire. */
export const PHASE = Object.freeze({
  idle: 0,
  chase: 1,
  telegraph: 2,
  attack: 3,
  recover: 4,
  staggered: 5,
  dead: 6,
});

/** An enemy's look, in the colour of its present form. @param {Content} content @param {SceneEnemy} enemy */
export function inItsForm({ enemies }, { kind, form = 0 }) {
  const colour = enemies[kind].forms?.[form]?.colour;
  return colour ? { ...enemies[kind], colour } : enemies[kind];
}
