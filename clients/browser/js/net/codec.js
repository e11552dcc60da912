// The wire's codec. It knows no layout of its own: it interprets the host's `schema.json`.
// A message is an object with its declared fields, and its class's name as `type`.
// Fixed-size byte fields, such as player ids, are hex strings, so that they can key a Map.

/**
 * @typedef {Record<string, any>} Message
 * @typedef {{kind: number, name: string, fields: Field[], feature?: string}} Layout
 * @typedef {{name: string, type: string, scale?: number, size: number, counted: boolean,
 *   limit: number, of: Field, fields: Field[]}} Field Which keys it has depends on its type.
 * @typedef {"client_records" | "host_records" | "commands" | "outcomes" | "rows"} Family
 * @typedef {Record<Family, Layout[]> & {protocol: number,
 *   enums: Record<string, Record<string, number>>, reason_words: Record<string, string>,
 *   close_words: Record<string, string>, retried_closes: number[]}} Schema
 */

/** Each number's size, and its name in DataView's methods. @type {Record<string, [number, string]>} */
const NUMBERS = {
  u8: [1, "Uint8"],
  i8: [1, "Int8"],
  u16: [2, "Uint16"],
  i16: [2, "Int16"],
  u32: [4, "Uint32"],
  i32: [4, "Int32"],
  i64: [8, "BigInt64"],
  f32: [4, "Float32"],
  bool: [1, "Uint8"],
};
const utf8 = { encoder: new TextEncoder(), decoder: new TextDecoder("utf-8", { ignoreBOM: true }) };

/** @param {Uint8Array} bytes */
export const toHex = (bytes) => Array.from(bytes, (b) => b.toString(16).padStart(2, "0")).join("");

/** @param {string} text */
export const toUtf8 = (text) => utf8.encoder.encode(text);

/**
 * As much of a text as fits, cut between characters.
 * @param {string} text
 * @param {number} limitBytes
 */
export function clipped(text, limitBytes) {
  return text.slice(0, utf8.encoder.encodeInto(text, new Uint8Array(limitBytes)).read);
}

class Reader {
  at = 0;

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.bytes = bytes;
    /** @type {any} */
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  get left() {
    return this.bytes.length - this.at;
  }

  /** @param {number} length */
  take(length) {
    if (length > this.left) throw new RangeError("a message is cut short");
    return this.bytes.subarray(this.at, (this.at += length));
  }

  /** @param {string} type */
  number(type) {
    const [size, name] = NUMBERS[type];
    const value = Number(this.view[`get${name}`](this.at, true));
    this.at += size;
    return value;
  }

  /** @param {Field[]} fields @param {Message} into */
  struct(fields, into = {}) {
    for (const field of fields) into[field.name] = this.value(field);
    return into;
  }

  /** @param {Field} field @returns {unknown} */
  value(field) {
    switch (field.type) {
      case "struct":
        return this.struct(field.fields);
      case "list":
        return Array.from({ length: this.number("u8") }, () => this.value(field.of));
      case "raw":
        return toHex(this.take(field.size));
      case "bytes":
      case "text": {
        const bytes = this.take(field.counted ? this.number("u8") : this.left);
        return field.type === "text" ? utf8.decoder.decode(bytes) : bytes;
      }
      case "bool":
        return this.number("bool") !== 0;
      default:
        return this.number(field.type) / (field.scale ?? 1);
    }
  }
}

/** @param {string} type @param {number} value @returns {number[]} */
function numberBytes(type, value) {
  const [size, name] = NUMBERS[type];
  const bytes = new Uint8Array(size);
  const view = /** @type {any} */ (new DataView(bytes.buffer));
  view[`set${name}`](0, type === "i64" ? BigInt(value) : value, true);
  return [...bytes];
}

/** @param {Field[]} fields @param {Message} message @returns {number[]} */
function structBytes(fields, message) {
  return fields.flatMap((field) => {
    if (message[field.name] === undefined) throw new TypeError(`${field.name} is missing`);
    return valueBytes(field, message[field.name]);
  });
}

/** @param {Field} field @param {any} value @returns {number[]} */
function valueBytes(field, value) {
  if (field.type === "struct") return structBytes(field.fields, value);
  if (field.type === "raw")
    return value.match(/../g).map((/** @type {string} */ h) => parseInt(h, 16));
  if (field.type in NUMBERS) {
    return numberBytes(field.type, field.scale ? Math.round(value * field.scale) : Number(value));
  }
  const items = [...(field.type === "text" ? toUtf8(value) : value)];
  if (items.length > field.limit) throw new RangeError(`${field.name} is over its limit`);
  if (field.type === "list")
    return [items.length, ...items.flatMap((x) => valueBytes(field.of, x))];
  return field.counted ? [items.length, ...items] : items;
}

/** One family's layouts. Kinds that it lacks are from a later version, and are skipped. */
class Layouts {
  /** @param {Layout[]} layouts */
  constructor(layouts) {
    this.byKind = new Map(layouts.map((layout) => [layout.kind, layout]));
    this.byName = Object.fromEntries(layouts.map((layout) => [layout.name, layout]));
  }

  /** @param {Message} message */
  encode(message) {
    const { kind, fields } = this.byName[message.type];
    return { kind, payload: structBytes(fields, message) };
  }

  /** @param {number} kind @param {Uint8Array} payload */
  decode(kind, payload) {
    const layout = this.byKind.get(kind);
    return layout && new Reader(payload).struct(layout.fields, { type: layout.name });
  }

  /**
   * The messages in frames of `u8 kind, u16 length, body`. A body of rows holds several.
   * @param {Uint8Array} bytes
   */
  decodeFrames(bytes) {
    const messages = [];
    for (const frames = new Reader(bytes); frames.left;) {
      const layout = this.byKind.get(frames.number("u8"));
      const body = new Reader(frames.take(frames.number("u16")));
      while (layout && body.left) messages.push(body.struct(layout.fields, { type: layout.name }));
    }
    return messages;
  }

  /** @param {Message[]} messages */
  encodeFrames(messages) {
    const frames = messages.map((message) => this.encode(message));
    return Uint8Array.from(
      frames.flatMap(({ kind, payload }) => [
        kind,
        ...numberBytes("u16", payload.length),
        ...payload,
      ]),
    );
  }

  /** The most bytes that a message's text may take. @param {string} name */
  textLimit(name) {
    return this.byName[name].fields.find((field) => field.type === "text")?.limit ?? 0;
  }
}

export class Codec {
  /** @param {Schema} schema */
  constructor(schema) {
    this.schema = schema;
    this.enums = schema.enums;
    this.client_records = new Layouts(schema.client_records);
    this.host_records = new Layouts(schema.host_records);
    this.commands = new Layouts(schema.commands);
    this.outcomes = new Layouts(schema.outcomes);
    this.rows = new Layouts(schema.rows);
  }

  /** @param {string} name A member of the Reason enum. */
  reasonWords(name) {
    return this.refusalWords(this.enums.Reason[name]);
  }

  /** @param {number} reason As on the wire. A later host may give one that the schema lacks. */
  refusalWords(reason) {
    return this.schema.reason_words[reason] ?? "That can't be done.";
  }
}
