// Each attack style's module, by its name in the content. Nothing else compares those names.

import { cone } from "./cone.js";
import { lob } from "./lob.js";
import { lunge } from "./lunge.js";
import { plain } from "./plain.js";
import { ring } from "./ring.js";
import { slam } from "./slam.js";
import { summon } from "./summon.js";
import { sweep } from "./sweep.js";

/**
 * @typedef {object} Blow An attack under way.
 * @property {import("../render/scene.js").SceneEnemy} enemy
 * @property {import("../render/scene.js").EnemyLook} kind
 * @property {import("../render/scene.js").AttackLook} attack
 * @property {number} radius
 * @property {boolean} striking Whether the telegraph is over.
 * @property {number} flight 0 to 1 through `attack_s`, once it is striking.
 *
 * @typedef {object} AttackStyle
 * @property {(view: import("../render/view.js").View, blow: Blow) => void} ground Where it will land.
 *   The outline is the true edge of the hit, and the inside fills as time runs out.
 * @property {(view: import("../render/view.js").View, blow: Blow) => void} [air] Above the bodies,
 *   while it is striking.
 */

/** @type {Record<string, AttackStyle>} */
export const ATTACK_STYLES = { lunge, slam, lob, cone, ring, sweep, summon, plain };
