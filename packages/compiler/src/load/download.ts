// A GET or a POST by `node:http`. Node's `fetch` fails on a `100 Continue` that it did not ask for, which RFC 9110 section 15.2 allows.
import http from 'node:http'
import https from 'node:https'
import { proxyFor, VERSION } from '@x-cli/util'
import decompressResponse from 'decompress-response'
import { HttpProxyAgent } from 'http-proxy-agent'
import { HttpsProxyAgent } from 'https-proxy-agent'

const MAX_REDIRECTS = 20
const REDIRECT_STATUSES = [301, 302, 303, 307, 308]
const HEADERS = {
  accept: 'application/json, application/yaml;q=0.9, */*;q=0.8',
  'accept-encoding': 'gzip, br',
  'user-agent': `x-cli/${VERSION}`,
}
/** No proxy can reach the backend that runs on the developer's own machine. */
const THIS_MACHINE = /^(localhost|.*\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/

/** The decompressed body of a successful reply. The URL's user and password go only to its own origin. */
export async function download(first: URL, signal: AbortSignal, json?: string): Promise<AsyncIterable<Uint8Array>> {
  let url = first
  for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
    const response = await send(url, signal, json)
    const { statusCode = 0, headers } = response
    if (statusCode < 300) return decompressResponse(response)
    response.destroy()
    if (!REDIRECT_STATUSES.includes(statusCode) || !headers.location)
      throw new Error(`it answered with status ${statusCode}`)
    // Servers send raw UTF-8 here, which arrives as one character for each byte.
    const next = new URL(Buffer.from(headers.location, 'latin1').toString(), url)
    url = next.origin === url.origin ? Object.assign(next, { username: url.username, password: url.password }) : next
  }
  throw new Error(`it redirected more than ${MAX_REDIRECTS} times`)
}

function send(url: URL, signal: AbortSignal, json: string | undefined): Promise<http.IncomingMessage> {
  const headers = json ? { ...HEADERS, 'content-type': 'application/json' } : HEADERS
  const options = { method: json ? 'POST' : 'GET', headers, agent: chooseAgent(url), signal }
  return new Promise((resolve, reject) => {
    const request = (url.protocol === 'https:' ? https : http).request(url, options, resolve).end(json)
    request.on('error', reject).on('close', () => reject(new Error('the connection closed without a reply')))
  })
}

/** False stands for a direct connection that is not kept. */
function chooseAgent(url: URL): http.Agent | false {
  const proxy = THIS_MACHINE.test(url.hostname) ? undefined : proxyFor(url, process.env)
  if (!proxy) return false
  // The error of a bad address would quote the proxy's password.
  if (!URL.canParse(proxy)) throw new Error('HTTPS_PROXY and HTTP_PROXY must be URLs such as http://proxy:3128')
  // Most proxies refuse a tunnel to a plain HTTP port, so only HTTPS is tunnelled.
  return url.protocol === 'https:' ? new HttpsProxyAgent(proxy) : new HttpProxyAgent(proxy)
}
