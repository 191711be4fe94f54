// A build as a process of its own: `<dir> <edition> [the file operation before which it is killed]`.
import fs from 'node:fs'
import { writeOutput } from '../../packages/compiler/src/output/writer.js'

const [dir, edition, fatalStep] = process.argv.slice(2)

let steps = 0
for (const name of fatalStep ? ['writeFileSync', 'renameSync', 'rmSync'] : []) {
  const operation = fs[name]
  fs[name] = (...args) => {
    if (++steps === Number(fatalStep)) process.kill(process.pid, 'SIGKILL')
    return operation(...args)
  }
}

const pages = Array.from({ length: Number(process.env.PAGES ?? 1) }, (_, at) => `pages/${edition}${at}.md`)
writeOutput(dir, [
  { path: '.x-cli/ir.json', content: edition.repeat(100_000) },
  ...['SKILL.md', ...pages].map((path) => ({ path, content: edition })),
])
