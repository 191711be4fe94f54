// A real nginx and a real Valkey, each for the length of a test.
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { execa } from 'execa'
import { expect, onTestFinished } from 'vitest'
import { readText, repoRoot, scratch } from '../support/files.js'
import { send } from '../support/hosting.js'
import { freePort } from '../support/terminal.js'

const VALKEY = path.join(os.tmpdir(), 'x-cli-valkey-9')
export const PASSWORD = 'p@ss/w0rd-雪'

/** Runs nginx with the example's configuration, on free ports. Unless `isSticky`, all requests take turns. */
export async function nginxBefore(replicas, { isSticky = true } = {}) {
  const port = await freePort()
  const ports = { 8080: port, 8081: new URL(replicas[0].url).port, 8082: new URL(replicas[1].url).port }
  const example = readText(repoRoot, 'examples/deploy/nginx.conf')
    .replace(/\b808[012]\b/g, (usual) => ports[usual])
    .replace(/^ *hash .*/m, (line) => (isSticky ? line : ''))
  const folders = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((name) => `${name}_temp_path ${name};`)
  const main = 'daemon off; master_process off; pid nginx.pid; events {}'
  const dir = scratch({ 'nginx.conf': `${main} http { access_log off; ${folders.join(' ')}\n${example} }` })
  const env = { PATH: `${process.env.PATH}${path.delimiter}/usr/sbin` }
  const nginx = execa('nginx', ['-p', dir, '-c', 'nginx.conf', '-e', 'stderr'], { env })
  onTestFinished(() => void nginx.kill('SIGKILL'))
  const origin = `http://127.0.0.1:${port}`
  await Promise.race([nginx, expect.poll(async () => (await send(`${origin}/healthz`)).status).toBe(200)])
  return `${origin}/mcp`
}

export async function installValkey() {
  if (fs.existsSync(path.join(VALKEY, 'bin/valkey-server'))) return
  await execa`micromamba create --yes --prefix ${VALKEY} --override-channels -c conda-forge valkey-server=9`
}

/** A self-signed certificate for `localhost` alone. */
export async function createCertificate() {
  const dir = scratch()
  const [cert, key] = ['cert.pem', 'key.pem'].map((name) => path.join(dir, name))
  const subject = ['-subj', '/CN=localhost', '-addext', 'subjectAltName=DNS:localhost']
  await execa`openssl req -x509 -newkey rsa:2048 -nodes -days 1 ${subject} -keyout ${key} -out ${cert}`
  return { cert, key }
}

/** It keeps its data when it is killed and started again. With a certificate, it speaks only TLS. */
export async function startValkey(tls) {
  const [port, cwd] = [await freePort(), scratch()]
  const ports = tls ? `--port 0 --tls-port ${port} --tls-auth-clients no` : `--port ${port}`
  const flags = `--bind 127.0.0.1 ${ports} --requirepass ${PASSWORD} --appendonly yes`.split(' ')
  if (tls) flags.push('--tls-cert-file', tls.cert, '--tls-key-file', tls.key)
  let server
  async function start() {
    server = execa(path.join(VALKEY, 'bin/valkey-server'), flags, { cwd, reject: false })
    let log = ''
    server.stdout.on('data', (chunk) => {
      log += chunk
    })
    await expect.poll(() => log).toContain('Ready to accept connections')
  }
  async function kill() {
    server.kill('SIGKILL')
    await server
  }
  onTestFinished(kill)
  await start()
  const url = `${tls ? 'rediss' : 'redis'}://:${encodeURIComponent(PASSWORD)}@${tls ? 'localhost' : '127.0.0.1'}:${port}`
  return { url, start, kill, signal: (name) => process.kill(server.pid, name) }
}
