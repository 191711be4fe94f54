import { setTimeout as sleep } from 'node:timers/promises'
import { expect, test } from 'vitest'

const HOUR = 3_600_000
const unique = () => `runs/${crypto.randomUUID()}`

/** What every form of the store must do. `open` gives two handles of one store, as two processes would have. */
export function testStore(open) {
  test('lines come back as they were written, in order', async () => {
    const [one, other] = await open()
    const key = unique()
    const lines = ['{"a":"雪"}', '', 'two\r\nlines', 'x'.repeat(200_000)]
    expect(await one.read(key)).toEqual([])
    expect(await one.create(key, 'first', HOUR)).toBe(true)
    await Promise.all(lines.map((line) => other.append(key, line)))
    expect(await one.read(key)).toEqual(['first', ...lines])
    await one.remove(key)
    expect(await other.read(key)).toEqual([])
    for (const store of [other, one])
      await expect(store.append(key, 'late')).rejects.toMatchObject({ code: 'STORE_UNAVAILABLE' })
  })

  test('of many who make a key, one succeeds, also where it has expired', async () => {
    const stores = await open()
    const [fresh, expired] = [unique(), unique()]
    await stores[0].create(expired, 'old', 20)
    await sleep(40)
    expect(await stores[0].read(expired)).toEqual([])
    for (const key of [fresh, expired]) {
      const made = await Promise.all([0, 1, 2, 3, 4, 5].map((n) => stores[n % 2].create(key, `by ${n}`, HOUR)))
      expect(made.filter(Boolean)).toHaveLength(1)
      expect(await stores[1].read(key)).toEqual([`by ${made.indexOf(true)}`])
    }
  })

  test('a folder lists its own live keys', async () => {
    const [one, other] = await open()
    const folder = unique()
    expect(await one.list(folder)).toEqual([])
    for (const name of ['/a', '/b', '/removed', '/a/deeper', 'x/c']) await one.create(folder + name, '', HOUR)
    await one.create(`${folder}/brief`, '', 20)
    await one.remove(`${folder}/removed`)
    await sleep(40)
    expect((await other.list(folder)).sort()).toEqual([`${folder}/a`, `${folder}/b`])
  })

  test('a counter gives each sum once, and starts anew when it has expired', async () => {
    const stores = await open()
    const [key, brief] = [unique(), unique()]
    expect(await stores[0].count(key, 0, 1)).toBe(0)
    const sums = await Promise.all([0, 1, 2, 3, 4, 5].map((n) => stores[n % 2].count(key, 1, HOUR)))
    expect(sums.sort()).toEqual([1, 2, 3, 4, 5, 6])
    await stores[0].count(brief, 5, 20)
    await sleep(40)
    expect([await stores[0].count(key, -2, HOUR), await stores[1].count(key, 0, HOUR)]).toEqual([4, 4])
    expect(await stores[1].count(brief, 1, HOUR)).toBe(1)
  })
}
