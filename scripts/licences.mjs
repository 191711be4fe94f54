// The licences of the libraries that a bundle holds, which must travel with it.
import fs from 'node:fs'
import path from 'node:path'

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/
const LICENCE_FILE = /^(licen[cs]e|notice|copying)/i
/** How a library's own bundler marks another library's code in it. */
const PREBUNDLED = /^\/\/(?:#region)? \S*node_modules\/((?:@[^/]+\/)?[^/.][^/]*)\/(?!\S*node_modules)/gm
const LEGAL_COMMENT = /^\/\*!(?:(?!\*\/).)*Copyright.*?\*\//gms
/** What each WebAssembly file is compiled from. No package says so in a form that a program can read. */
const COMPILED_FROM = {
  'quickjs.wasm': ['quickjs-ng', 'wasi-libc'],
  'encoding.so': [],
  'structured-clone.so': [],
}
/** A test refuses this. The build does not, since an install from a git URL may resolve later libraries than ours. */
const NOT_FOUND = 'No licence text was found.'
const RULE = `\n${'-'.repeat(80)}\n\n`

const read = (file) => fs.readFileSync(file, 'utf8').trim().replaceAll('\r', '')

function noticeOfPackage(folder) {
  const { name, version, license } = JSON.parse(read(path.join(folder, 'package.json')))
  const files = fs.readdirSync(folder).filter((entry) => LICENCE_FILE.test(entry))
  const text = files.map((file) => read(path.join(folder, file))).join('\n\n') || keptText(name)
  return { title: `${name} ${version} (${license})`, text }
}

function keptText(name) {
  const file = `scripts/licences/${name.replace('@', '').replace('/', '-')}.txt`
  return fs.existsSync(file) ? read(file) : NOT_FOUND
}

/** For code that a library's file holds, and that its own licence file does not cover. */
function noticesInside(file) {
  const host = file.match(PACKAGE_FOLDER)[0].replace(/.*node_modules\//, '')
  const isWasm = /(wasm(\.js)?|\.so)$/.test(file)
  const source = isWasm ? '' : read(file)
  const inner = isWasm
    ? (COMPILED_FROM[path.basename(file)] ?? [path.basename(file)])
    : [...source.matchAll(PREBUNDLED)].map(([, name]) => name)
  return [
    ...inner.map((name) => ({ title: `${name}, inside ${host}`, text: keptText(name) })),
    ...(source.match(LEGAL_COMMENT) ?? []).map((comment) => ({
      title: `Part of ${host}`,
      text: comment.replace(/^\/\*!|\*\/$|^ *\* ?/gm, '').trim(),
    })),
  ]
}

/** The notices for all that esbuild's results hold. Libraries with the same text share it. */
export function notices(results) {
  const inputs = results
    .flatMap(({ metafile }) => Object.values(metafile.outputs))
    .flatMap((output) => Object.entries(output.inputs))
    // A module that a browser build leaves out is listed as "(disabled):PATH".
    .flatMap(([file, { bytesInOutput }]) => (bytesInOutput > 0 && /^[^:]*node_modules\//.test(file) ? [file] : []))
  const folders = new Set(inputs.map((file) => file.match(PACKAGE_FOLDER)[0]))
  const all = [...[...folders].map(noticeOfPackage), ...[...new Set(inputs)].flatMap(noticesInside)]
  const titlesByText = new Map()
  for (const { title, text } of all.sort((one, other) => (one.title + one.text < other.title + other.text ? -1 : 1))) {
    titlesByText.set(text, new Set(titlesByText.get(text)).add(title))
  }
  return [...titlesByText].map(([text, titles]) => `${[...titles].join('\n')}\n\n${text}\n`).join(RULE)
}

/** For a file that travels without THIRD-PARTY.txt. */
export const noticesComment = (results) =>
  `/*! The libraries in this file:\n\n${notices(results).replaceAll('*/', '* /')}*/\n`
