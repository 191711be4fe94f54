// A store's user as a process of its own: `<dir> <name> [the file operation before which it is killed]`.
import fs from 'node:fs'
import { openStore } from '../../packages/x-cli-serve/src/store/open.js'

const [dir, name, fatalStep] = process.argv.slice(2)
const [HOUR, store] = [3_600_000, openStore(dir)]

let steps = 0
for (const method of fatalStep ? ['mkdirSync', 'writeFileSync', 'linkSync', 'rmSync', 'writeSync'] : []) {
  const operation = fs[method]
  fs[method] = (...args) => {
    if (++steps === Number(fatalStep)) process.kill(process.pid, 'SIGKILL')
    return operation(...args)
  }
}

// Processes that are to race start their work when stdin closes.
process.send?.('ready')
await process.stdin.toArray()
const result = { claimed: [], sums: [] }
for (let round = 0; round < (fatalStep ? 1 : 100); round++) {
  await store.create('runs/shared', 'header', HOUR)
  if (await store.create(`claims/${round}`, name, HOUR)) result.claimed.push(round)
  await store.append('runs/shared', `${name} ${'x'.repeat(9000)}`)
  result.sums.push(await store.count('writes/me', 1, HOUR))
}
console.log(JSON.stringify(result))
