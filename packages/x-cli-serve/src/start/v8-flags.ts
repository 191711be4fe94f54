import v8 from 'node:v8'

/** Optimising undici's WebAssembly parser costs much memory and processor time, and makes no call faster. */
export const WASM_FLAGS = '--no-wasm-dynamic-tiering --no-wasm-tier-up'
/** Node 20 optimises and collects so eagerly that much of a short process's time goes into that. */
export const SHORT_LIFE_FLAGS = process.versions.node.startsWith('20.')
  ? '--interrupt-budget=1000000 --semi-space-growth-factor=16'
  : ''

const ALWAYS_NEEDED = ['child_process', 'crypto', 'stream/consumers', 'timers/promises']
const NEEDED_TO_SEND = ['assert', 'http', 'http2', 'perf_hooks']

/** Bytecode fits only the flags that it was made under: ours is loaded after this, and Node's own before it. */
export function tuneV8(purpose: string, require: NodeJS.Require): void {
  const sends = purpose === 'call' || purpose === 'run'
  for (const name of [...ALWAYS_NEEDED, ...(sends ? NEEDED_TO_SEND : [])]) require(`node:${name}`)
  const isShort = ['call', 'search', 'describe'].includes(purpose)
  v8.setFlagsFromString(`${WASM_FLAGS} ${isShort ? SHORT_LIFE_FLAGS : ''}`)
}
