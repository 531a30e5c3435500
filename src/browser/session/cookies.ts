/** Whether a cookie of this domain goes to the host. */
export function domainMatches(hostname: string, domain = hostname): boolean {
  return domain.startsWith('.') ? `.${hostname}`.endsWith(domain) : hostname === domain;
}
