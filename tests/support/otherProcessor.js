// Preloaded, it has a server take its processor for one that Valhalla has no binary for.
import '@node-rs/argon2';

Object.defineProperty(process, 'arch', { value: 'riscv64' });
