# From the top of the checkout: docker build -f deploy/Dockerfile -t flagfall .
FROM rust:1.95-bookworm AS build
WORKDIR /source
COPY . .
RUN cargo install --locked --path crates/flagfall --root /usr/local

FROM debian:bookworm-slim
COPY --from=build /usr/local/bin/flagfall /usr/local/bin/
RUN useradd --uid 7640 --create-home flagfall && install -d -o flagfall -m 700 /event
USER 7640
VOLUME /event
EXPOSE 7640 8640 8643
ENTRYPOINT ["flagfall"]
CMD ["serve", "--data", "/event"]
