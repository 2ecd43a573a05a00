const component = (name, template) =>
  customElements.define(name, class extends HTMLElement {
    async connectedCallback() {
      this.attachShadow({ mode: "open" }).innerHTML = await template();
    }
  });

component("tide-card", () => `<h1><slot name="heading">Untitled</slot></h1><slot></slot>`);
component("tide-report", async () => {
  const { heading, summary, tides } = await (await fetch("/tides.json")).json();
  const rows = tides.map(({ day, height }) => `<tr><td>${day}</td><td>${height}</td></tr>`).join("");
  return `
    <tide-card>
      <p>${summary}</p>
      <table><thead><tr><th>Day</th><th>Height</th></tr></thead>${rows}</table>
      <span slot="heading">${heading}</span>
      <span slot="missing">Unslotted</span>
    </tide-card>`;
});
document.getElementById("app").innerHTML = "<tide-report></tide-report>";
