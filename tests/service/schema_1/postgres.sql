-- pg_dump of a database that fetchwell 0.1.0 (commit 0d5f9f0) wrote.
CREATE TABLE public.fetchwell_keys (
    digest text NOT NULL,
    name text NOT NULL,
    rate integer NOT NULL,
    concurrency integer NOT NULL,
    created text NOT NULL,
    revoked text
);
CREATE TABLE public.fetchwell_schema (
    version integer NOT NULL
);
CREATE TABLE public.fetchwell_usage (
    digest text NOT NULL,
    day text NOT NULL,
    calls bigint NOT NULL
);
INSERT INTO public.fetchwell_keys VALUES ('53f66b22ee0fb0c0bb5b4e943c5decc2da33fda6f73881874fd9a62db993c3d0', 'ci', 50, 3, '2027-01-02T18:16:09Z', NULL);
INSERT INTO public.fetchwell_keys VALUES ('044c782503fef0bc3f031f4a540a547ae54ebb837603226c2a2863b15522f873', 'idle', 100, 64, '2027-01-02T18:16:10Z', NULL);
INSERT INTO public.fetchwell_keys VALUES ('9f6e50d7056a8c1e4675b2b3b7043fd8576e246baadd78e4b9b65a105fa163c5', 'Zoë''s bot', 100, 64, '2027-01-02T18:16:10Z', '2027-01-02T18:16:13Z');
INSERT INTO public.fetchwell_keys VALUES ('35871d03fe2861dd006d0e39147539937c2d25cbc2689654dc1427d140b640cc', 'Zoë''s bot', 100, 64, '2027-01-02T18:16:13Z', NULL);
INSERT INTO public.fetchwell_schema VALUES (1);
INSERT INTO public.fetchwell_usage VALUES ('53f66b22ee0fb0c0bb5b4e943c5decc2da33fda6f73881874fd9a62db993c3d0', '2027-01-02', 3);
INSERT INTO public.fetchwell_usage VALUES ('9f6e50d7056a8c1e4675b2b3b7043fd8576e246baadd78e4b9b65a105fa163c5', '2027-01-02', 2);
INSERT INTO public.fetchwell_usage VALUES ('35871d03fe2861dd006d0e39147539937c2d25cbc2689654dc1427d140b640cc', '2027-01-02', 1);
ALTER TABLE ONLY public.fetchwell_keys
    ADD CONSTRAINT fetchwell_keys_pkey PRIMARY KEY (digest);
ALTER TABLE ONLY public.fetchwell_schema
    ADD CONSTRAINT fetchwell_schema_pkey PRIMARY KEY (version);
ALTER TABLE ONLY public.fetchwell_usage
    ADD CONSTRAINT fetchwell_usage_pkey PRIMARY KEY (digest, day);
CREATE UNIQUE INDEX fetchwell_live_names ON public.fetchwell_keys USING btree (name) WHERE (revoked IS NULL);
ALTER TABLE ONLY public.fetchwell_usage
    ADD CONSTRAINT fetchwell_usage_digest_fkey FOREIGN KEY (digest) REFERENCES public.fetchwell_keys(digest);
