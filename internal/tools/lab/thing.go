package lab

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/listplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/setplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

// thingResource is lab_thing.
type thingResource struct{ cloud *Cloud }

func (thingResource) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = "lab_thing"
}

func (thingResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	replacing := schema.StringAttribute{Optional: true, PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()}}
	resp.Schema.Attributes = map[string]schema.Attribute{
		"id":         schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{stringplanmodifier.UseStateForUnknown()}},
		"name":       replacing,
		"generation": replacing,
		"note":       schema.StringAttribute{Optional: true},
		"secret":     schema.StringAttribute{Optional: true, WriteOnly: true},
		"flaky":      schema.BoolAttribute{Optional: true},
		"uses":       schema.ListAttribute{Optional: true, ElementType: types.StringType},
		"inside":     schema.ListAttribute{Optional: true, ElementType: types.StringType, PlanModifiers: []planmodifier.List{listplanmodifier.RequiresReplace()}},
		"zones":      schema.SetAttribute{Optional: true, ElementType: types.StringType, PlanModifiers: []planmodifier.Set{setplanmodifier.RequiresReplace()}},
	}
}

func (r thingResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var t Thing
	resp.Diagnostics.Append(req.Plan.SetAttribute(ctx, path.Root("id"), "")...) // a Thing cannot hold an unknown id
	if resp.Diagnostics.Append(req.Plan.Get(ctx, &t)...); resp.Diagnostics.HasError() {
		return
	}
	if t, err := r.cloud.Create(t); succeeded(err, &resp.Diagnostics) {
		resp.Diagnostics.Append(resp.State.Set(ctx, t)...)
	}
}

func (r thingResource) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var id string
	resp.Diagnostics.Append(req.State.GetAttribute(ctx, path.Root("id"), &id)...)
	if t, found := r.cloud.Read(id); found {
		resp.Diagnostics.Append(resp.State.Set(ctx, t)...)
	} else {
		resp.State.RemoveResource(ctx)
	}
}

func (r thingResource) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var t Thing
	if resp.Diagnostics.Append(req.Plan.Get(ctx, &t)...); !resp.Diagnostics.HasError() && succeeded(r.cloud.Update(t), &resp.Diagnostics) {
		resp.Diagnostics.Append(resp.State.Set(ctx, t)...)
	}
}

func (r thingResource) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	var id string
	resp.Diagnostics.Append(req.State.GetAttribute(ctx, path.Root("id"), &id)...)
	succeeded(r.cloud.Delete(id), &resp.Diagnostics)
}

func (r thingResource) ImportState(ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	if succeeded(r.cloud.Adopt(req.ID), &resp.Diagnostics) {
		resource.ImportStatePassthroughID(ctx, path.Root("id"), req, resp)
	}
}

// succeeded reports whether err is nil, and adds it to the diagnostics if not.
func succeeded(err error, diags *diag.Diagnostics) bool {
	if err != nil {
		diags.AddError(err.Error(), "")
	}
	return err == nil
}
