// Browsers have this, and TypeScript 4.8 does not know of it.
declare class DecompressionStream extends TransformStream<Uint8Array, Uint8Array> {
  constructor(format: "deflate");
}
