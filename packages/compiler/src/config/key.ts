import type { Emitter } from '../emitter.js'

const ids = new WeakMap<object, number>()
let lastId = 0

function idOf(value: object): number {
  if (!ids.has(value)) ids.set(value, ++lastId)
  return ids.get(value) as number
}

/** Equal for options that give the same output. An emitter may close over anything, so it equals only itself. */
export const optionsKey = (options: unknown): string =>
  JSON.stringify(options, (key, value) =>
    key === 'emitters' && Array.isArray(value) && value.every((item) => typeof item?.emit === 'function')
      ? value.map((emitter: Emitter) => [emitter.name, idOf(emitter), idOf(emitter.emit)])
      : value,
  )
