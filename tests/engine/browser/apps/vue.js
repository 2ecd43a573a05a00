import { createApp } from "vue/dist/vue.esm-bundler.js";

createApp({
  data: () => ({ report: null }),
  async mounted() {
    this.report = await (await fetch("/tides.json")).json();
  },
  template: `
    <main v-if="report">
      <h1>{{ report.heading }}</h1>
      <p>{{ report.summary }}</p>
      <table>
        <thead><tr><th>Day</th><th>Height</th></tr></thead>
        <tbody><tr v-for="tide in report.tides"><td>{{ tide.day }}</td><td>{{ tide.height }}</td></tr></tbody>
      </table>
    </main>
    <p v-else>Loading…</p>`,
}).mount("#app");
