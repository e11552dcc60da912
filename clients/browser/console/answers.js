// What the admin routes answer, as far as this page reads it. docs/console.md has the whole.

/**
 * @typedef {"ok" | "not_saving" | "failed" | "closed" | "stored"} State
 * @typedef {{world: string, name: string, state: State, error: string | null}} Summary
 * @typedef {Summary & {connected?: number, asking?: number, link?: string}} Listed
 * @typedef {{id: string, name: string}} Named
 * @typedef {Named & {connected: boolean, banned: boolean, items: number, seen_utc: number | null,
 *   rtt_ms: number | null}} Player
 * @typedef {{short_code: string, name: string, players: string[]}} Reclaim
 * @typedef {Summary & {save_error: string | null, restarts: number, link: string, joining: string,
 *   players: Player[], waiting: Named[], reclaims: Reclaim[]}} OpenStatus
 * @typedef {Summary & Partial<OpenStatus>} Status
 *
 * @typedef {{title: string, socket: number, docks_utc: number, leaves_utc: number}} Visit
 * @typedef {{utc: number, host_time_zone: {name: string, utc_offset_s: number},
 *   visits: Visit[]}} Forecast
 * @typedef {{utc: number, work_p99_ms: number, save_lag_ms: number}} Second
 *
 * @typedef {{utc: number, kind: string, player: string, name: string, item: string, count: number,
 *   detail: string}} Deed
 * @typedef {{name: string, utc: number, reason: string, problem: string | null,
 *   summary: Record<string, number> | null}} Snapshot
 * @typedef {{origin: [number, number], terrain: string[],
 *   structures: {kind: string, x: number, y: number, width: number, height: number}[],
 *   legend: Record<string, {title: string, kind: string, colour: string}>}} Base
 *
 * @typedef {Record<string, {title: string, description: string}>} Options
 * @typedef {{name: string, motd: string, joining: string, difficulty: string, pace: string,
 *   gameplay: Record<string, number>}} Settings
 * @typedef {{settings: Settings, difficulties: Options, paces: Options}} Offer
 * @typedef {Record<string, {title: string, min: number, max: number, usual: number}>} GameplayKeys
 * @typedef {{key: string, from: unknown, to: unknown}} Change
 * @typedef {{changes: Change[], notes: string[], error?: string}} Plan
 * @typedef {{changes: Change[], worlds: Record<string, Plan>, certificate: boolean,
 *   at_restart: string[]}} Reload
 */

/**
 * @typedef {Record<"approve" | "rename" | "kick" | "ban" | "unban" | "forget" | "grant" | "refuse"
 *   | "rotate-code" | "snapshot" | "retry" | "close" | "reopen" | "revoke", unknown> & {
 *   status: Status,
 *   invitation: {join_code: string, link: string, qr: string[]},
 *   forecast: Forecast,
 *   ticks: {utc: number, tick_budget_ms: number, save_deadline_ms: number, seconds: Second[]},
 *   recover: {name: string, link: string},
 *   "recover-all": {links: {name: string, link: string}[]},
 *   announce: {told: number},
 *   history: {history: Deed[], total: number, kinds: string[]},
 *   snapshots: {snapshots: Snapshot[]},
 *   map: Base,
 *   save: {saved: boolean},
 *   rollback: {removed: Record<string, string>},
 *   settings: Offer & {gameplay_keys: GameplayKeys},
 *   configure: Plan,
 *   overlay: {text: string},
 *   "set-overlay": Plan,
 *   export: Blob,
 *   console: {link: string},
 * }} WorldAnswers
 *
 * @typedef {{
 *   worlds: {worlds: Listed[], next: string | null},
 *   defaults: Offer & {max_import_bytes: number},
 *   create: {world: string},
 *   import: {world: string, notes: string[]},
 *   reload: Reload,
 *   revoke: unknown,
 * }} HostAnswers
 */

export {};
