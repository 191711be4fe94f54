// QuickJS, compiled to WebAssembly. It has no file, socket or variable, and each script gets a new instance.

import { workerData } from 'node:worker_threads'
import { gunzipSync } from 'node:zlib'
import { type JSValueHandle, MAX_STACK_SIZE, QuickJS } from 'quickjs-wasi'
import encoding from 'quickjs-wasi/encoding.so'
import quickjs from 'quickjs-wasi/quickjs.wasm'
import clone from 'quickjs-wasi/structured-clone.so'
import guest from './guest/main.ts?bundle'
import type { Inside, Outside } from './messages.js'

export interface Engine {
  vm: QuickJS
  /** Takes text, numbers, booleans and handles. Gives text or nothing. */
  call(method: keyof Inside, ...args: unknown[]): string | undefined
}

const compile = (packed: string): Promise<WebAssembly.Module> =>
  WebAssembly.compile(gunzipSync(Buffer.from(packed, 'base64')))
const modules = Promise.all([quickjs, encoding, clone].map(compile))
const EXTENSIONS = ['encoding', 'structured-clone']
const FIRST_COLLECTION_BYTES = 24 * 2 ** 20
let guestBytecode: Uint8Array | undefined

export async function createEngine(memoryLimit: number, outside: Outside): Promise<Engine> {
  const [wasm, ...libraries] = (await modules) as [WebAssembly.Module, ...WebAssembly.Module[]]
  const vm = await QuickJS.create({
    wasm,
    memoryLimit,
    maxStackSize: MAX_STACK_SIZE,
    timezoneOffset: 0,
    interruptHandler: () => Atomics.load(workerData as Int32Array, 0) === 1,
    extensions: libraries.map((library, at) => ({ name: EXTENSIONS[at] as string, wasm: library })),
    onUnhandledRejection: (promise, reason, isHandled) => void call('rejected', promise, reason, isHandled),
  })
  // Counted references free all but cycles, and each search for those walks every row that the script holds.
  vm.gcThreshold = Math.min(memoryLimit / 4, FIRST_COLLECTION_BYTES)
  const exits = vm.newObject()
  for (const [name, exit] of Object.entries(outside)) {
    const handle = vm.newFunction(name, (...args) => {
      const result = exit(...args.map((arg) => (arg.isNumber ? arg.toNumber() : arg.toString())))
      return vm.hostToHandle(result)
    })
    vm.setProp(exits, name, handle)
  }
  guestBytecode ??= vm.compile(
    `(outside) => { const module = {}; ${guest}\n;return module.exports.install(outside) }`,
    'sandbox.js',
  )
  const install = vm.evalBytecode(guestBytecode)
  const inside = vm.callFunction(install, vm.undefined, exits)
  const methods = new Map(inside.keys().map((name) => [name, inside.getProp(name)]))

  const call: Engine['call'] = (method, ...args) =>
    vm.withScope(() => {
      const handles = args.map((arg) => (typeof arg === 'object' ? (arg as JSValueHandle) : vm.hostToHandle(arg)))
      const result = vm.callFunction(methods.get(method) as JSValueHandle, vm.undefined, ...handles)
      return result.isUndefined ? undefined : result.toString()
    })
  return { vm, call }
}
