// Shows Web Push messages. It handles no requests and caches nothing.

self.addEventListener("push", (event) => {
  const { title, body, table } = event.data.json();
  const pictures = { icon: "/static/icon-192.png", badge: "/static/badge.png" };
  // One that replaces a table's last message would come in silence without `renotify`.
  const options = { body, tag: table, renotify: true, data: `/tables/${table}`, ...pictures };
  event.waitUntil(self.registration.showNotification(title, options));
});

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(bringUp(event.notification.data));
});

self.addEventListener("pushsubscriptionchange", (event) => {
  event.waitUntil(renew(event.newSubscription));
});

async function bringUp(path) {
  const windows = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  const open = windows.find((one) => new URL(one.url).pathname === path);
  return open ? open.focus() : self.clients.openWindow(path);
}

// A browser may drop a subscription without making the next.
async function renew(subscription) {
  if (!subscription) {
    const { key } = await (await fetch("/api/push")).json();
    const options = { userVisibleOnly: true, applicationServerKey: key };
    subscription = await self.registration.pushManager.subscribe(options);
  }
  const headers = { "Content-Type": "application/json" };
  await fetch("/api/push", { method: "PUT", headers, body: JSON.stringify(subscription) });
}
