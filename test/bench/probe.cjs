// Loaded into every measured process, ours and the peers' alike, to report its memory and processor time.
const fs = require('node:fs')

/** On Linux, maxRSS starts at the size of the parent, so the kernel's own mark is read. */
function peakBytes() {
  if (process.platform !== 'linux') return process.resourceUsage().maxRSS * 1024
  return Number(/VmHWM:\s*(\d+)/.exec(fs.readFileSync('/proc/self/status', 'utf8'))[1]) * 1024
}

function cpuMs() {
  const { user, system } = process.cpuUsage()
  return (user + system) / 1000
}

/** `afterMs` includes the collections that are forced here. */
function vitals() {
  const used = cpuMs()
  const { rss } = process.memoryUsage()
  // Buffers are freed a collection later than their objects.
  globalThis.gc()
  globalThis.gc()
  const { heapUsed, external } = process.memoryUsage()
  return { cpuMs: used, afterMs: cpuMs(), rss, live: heapUsed + external }
}

if (process.send) process.on('message', () => process.send(vitals()))
else process.on('exit', () => fs.writeSync(3, JSON.stringify({ peak: peakBytes(), cpuMs: cpuMs() })))
