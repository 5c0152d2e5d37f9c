// Shows Web Push messages. It handles no requests and caches nothing.

self.addEventListener("push", (event) => {
  const { title, body, table } = event.data.json();
  const options = { body, tag: table, data: `/tables/${table}`, icon: "/static/icon.svg" };
  event.waitUntil(self.registration.showNotification(title, options));
});

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(self.clients.openWindow(event.notification.data));
});
